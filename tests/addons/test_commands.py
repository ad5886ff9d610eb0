"""`gpu judge`, and what the commands and scene steps say to bad input."""

import json
import socket
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest

from kubelings.addons.gpu import cards
from kubelings.addons.gpu.faults import Fault
from kubelings.addons.gpu.host.install import add_cards
from kubelings.addons.gpu.host.judge_source import judge_source
from kubelings.addons.gpu.vendors import AMD, NVIDIA, XID_METRIC
from kubelings.addons.readiness.endpoint import ConditionReason
from kubelings.addons.readiness.rule import CONTROLLER_NAMESPACE
from kubelings.errors import BadInput
from tests.addons.rig import run_step

SICK = cards.render(NVIDIA, "n", [Fault(0, XID_METRIC, 31), Fault(3, XID_METRIC, 79)])


def test_judge_names_the_vendor_card_and_metric_and_makes_no_workspace(offline_learner):
    assert offline_learner.run("gpu", "judge", "-", input=SICK, expect=1).stdout == (
        "unhealthy: NVIDIA, 20 tracked series\n"
        "  GPU 3: DCGM_FI_DEV_XID_ERRORS is 79 (GPU has fallen off the bus)\n"
    )
    healthy = offline_learner.run("gpu", "judge", "-", "--json", input=cards.render(AMD, "n", []))
    assert json.loads(healthy.stdout).items() >= {"healthy": True, "vendors": ["amd"]}.items()
    assert not offline_learner.root.exists()


def test_judge_warns_when_a_scrape_has_no_tracked_metric(offline_learner):
    result = offline_learner.run("gpu", "judge", "-", input="node_load1 0.5\n")
    assert "unknown vendor" in result.stdout
    assert "No tracked metric" in result.stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_judge_reads_files_as_people_save_them(tmp_path, encoding):
    scrape, override = tmp_path / "scrape.txt", tmp_path / "metrics.yaml"
    scrape.write_text(SICK, encoding, newline="\r\n")
    override.write_text(f"disabledMetrics:\n  - {XID_METRIC}\n", encoding, newline="\r\n")
    assert [each.card for each in judge_source(str(scrape), None).findings] == ["3"]
    assert judge_source(str(scrape), override).reason is ConditionReason.OK


@pytest.mark.parametrize(
    ("content", "complaint"),
    [(b"", "is empty"), (b"<html>Sign in</html>", "not a scrape"), (b"\x89PNG\0", "not a scrape")],
)
def test_judge_refuses_what_is_not_a_scrape(tmp_path, content, complaint):
    (tmp_path / "file").write_bytes(content)
    with pytest.raises(BadInput, match=complaint):
        judge_source(str(tmp_path / "file"), None)


def test_judge_treats_a_url_as_the_reporter_does(tmp_path):
    (tmp_path / "sick").write_text(SICK)
    (tmp_path / "empty").touch()
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server, socket.socket() as closed:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        closed.bind(("127.0.0.1", 0))
        base = f"http://127.0.0.1:{server.server_port}"
        urls = [f"{base}/{path}" for path in ("sick", "empty", "missing")]
        urls.append(f"http://127.0.0.1:{closed.getsockname()[1]}/metrics")
        reasons = [judge_source(url, None).reason for url in urls]
        with pytest.raises(BadInput, match="not a scrape"):
            judge_source(base, None)
        server.shutdown()
    assert reasons == [
        ConditionReason.METRIC_FAULT,
        ConditionReason.OK,
        ConditionReason.NOT_READY,
        ConditionReason.NO_CONNECTION,
    ]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ("gpu judge no-such-file", "Cannot read no-such-file"),
        ("gpu judge ftp://127.0.0.1/metrics", "not an http or https URL"),
        ("gpu inject worker-2", "exactly one of"),
        ("gpu inject worker-2 --metric m --value nan", "cannot be a metric's value"),
        ("addon install gpu --nvidia control-plane", "Choose from worker-1"),
        ("addon install gpu --upstream", "go with `addon install readiness`"),
    ],
)
def test_wrong_usage_is_explained_before_anything_starts(offline_learner, arguments, complaint):
    assert complaint in offline_learner.run(*arguments.split(), expect=2).stderr
    assert not offline_learner.root.exists()


def test_upstream_is_refused_on_simulated_nodes(visitor):
    assert (
        "--backend kind"
        in visitor.run("addon", "install", "readiness", "--upstream", expect=2).stderr
    )


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ("gpu", "1: addon must be a mapping"),
        ({"name": "gpus"}, "no add-on .gpus.*Did you mean gpu"),
        ({"name": "gpu", "agents": "all"}, '3: unknown field "agents"'),
        ({"name": "gpu", "nvidia": "worker-1", "amd": ["worker-1"]}, "both vendors"),
        ({"name": "gpu", "nvidia": "worker-3"}, "already has AMD cards"),
        ({"name": "gpu", "nvidia": []}, "at least one node"),
        ({"name": "readiness", "agents": True}, "3: agents must be text or a list"),
        ({"name": "readiness", "rules": ["gpu"]}, '4: .*cannot be "gpu".*amd-gpu'),
        ({"name": "readiness", "break": ["cp-bridge"]}, "3: break must be a mapping"),
        ({"name": "readiness", "break": {"cni": "all"}}, '4: .*cannot be "cni"'),
        ({"name": "readiness", "without-toleration": "cp-bridge"}, "needs `agents`"),
    ],
)
def test_a_wrong_addon_option_is_named(bare, options, complaint):
    add_cards(bare.api, "worker-3", AMD)
    with pytest.raises(BadInput, match=f"(?s)scene.yaml:.*{complaint}"):
        run_step(bare, "addon", options)
    assert not bare.api.items("Pod", CONTROLLER_NAMESPACE)


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"node": None}, "node must be text"),
        ({"node": "worker-1", "xid": 79}, "not a GPU node"),
        ({"xid": 79}, "NVIDIA's, and worker-3 has AMD cards"),
        ({"xid": 0}, "not an XID"),
        ({"metric": "m", "card": 4}, "no GPU 4"),
        ({"metric": "a b"}, "not a metric name"),
        ({"metric": "m", "value": 255}, "no reading"),
        ({"outage": "slow"}, "Choose from closed, hang, http-500"),
        ({"outage": "hang", "value": 1}, "goes with a metric"),
        ({"heal": True, "xid": 79}, 'unknown field "xid"'),
    ],
)
def test_a_wrong_gpu_step_is_named_and_stores_nothing(bare, options, complaint):
    add_cards(bare.api, "worker-3", AMD)
    with pytest.raises(BadInput, match=f"(?s)scene.yaml:[0-9]: .*{complaint}"):
        run_step(bare, "gpu", {"node": "worker-3"} | options)
    assert not bare.api.get("ConfigMap", "fake-gpu-cards", "kube-system")
