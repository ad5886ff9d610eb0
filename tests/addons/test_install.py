"""Installing, replacing and removing the add-ons."""

import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
import yaml

from kubelings.addons.addon import InstallTarget
from kubelings.addons.pod.programs import ADDON_LABEL
from kubelings.addons.readiness.host import upstream
from kubelings.addons.readiness.rule import CONTROLLER_NAMESPACE
from kubelings.engine.scene_builder import SceneBuilder
from kubelings.errors import EnvironmentFailed
from kubelings.kube.objects import dig, labels_of, name_of, uid_of
from kubelings.kube.resources import RULES
from tests.addons.rig import READINESS, readiness_taints, rule_object, run_step
from tests.harness import eventually

CONTROLLER_ALONE = {"name": "readiness"}


def stand_in_release():
    """Our own objects with other labels, as the published image cannot be pulled in a test."""
    objects = READINESS.objects()[1:]
    for obj in objects:
        obj["metadata"]["labels"] = {"from": "upstream"}
    deployment = objects[-1]["spec"]
    deployment["selector"] = {"matchLabels": {"from": "upstream"}}
    deployment["template"]["metadata"] = {"labels": {"from": "upstream"}}
    return objects


@pytest.fixture
def release(tmp_path, monkeypatch):
    folder = tmp_path / "release"
    folder.mkdir()
    (folder / "crds.yaml").write_text(f"---\n{yaml.safe_dump(READINESS.objects()[0])}")
    (folder / "install.yaml").write_text(yaml.safe_dump_all(stand_in_release()))
    with HTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)
    ) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        monkeypatch.setenv(upstream.URL_VARIABLE, f"http://127.0.0.1:{server.server_port}")
        yield folder
        server.shutdown()


def controllers(api):
    pods = api.items("Pod", CONTROLLER_NAMESPACE)
    return ["ours" if ADDON_LABEL in labels_of(pod) else labels_of(pod)["from"] for pod in pods]


def outline(api):
    return [
        (
            labels_of(node),
            dig(node, "spec", "taints"),
            node["status"]["capacity"],
            node["status"]["allocatable"],
            sorted(condition["type"] for condition in node["status"]["conditions"]),
        )
        for node in api.items("Node")
    ]


def test_removing_the_add_ons_leaves_the_nodes_as_they_were(either_learner, either_cluster):
    api = either_cluster.api
    before = outline(api)
    either_learner.run("addon", "install", "gpu", "--amd", "worker-1")
    run_step(either_cluster, "addon", {"name": "readiness", "agents": "worker-1"})
    run_step(either_cluster, "gpu", {"node": "worker-1", "outage": "closed"})
    api.apply(rule_object("mine", nodeSelector={}))
    eventually(lambda: len(readiness_taints(api, "worker-1")) == 2)
    either_learner.run("addon", "remove", "gpu")
    assert readiness_taints(api, "worker-1") == ["readiness.k8s.io/test"]
    assert list(map(name_of, api.items(RULES))) == ["mine"]
    for _ in range(2):
        either_learner.run("addon", "remove", "readiness")
    assert outline(api) == before
    assert api.items("Pod", query={"labelSelector": ADDON_LABEL}) == []


def test_installing_again_restarts_nothing_and_clearing_leaves_nothing(learner, cluster):
    def pods():
        return set(map(uid_of, cluster.api.items("Pod", query={"labelSelector": ADDON_LABEL})))

    before = outline(cluster.api)
    run_step(cluster, "addon", {"name": "gpu", "nvidia": "worker-1"})
    run_step(cluster, "gpu", {"node": "worker-1", "xid": 79})
    first = pods()
    run_step(cluster, "addon", {"name": "gpu"})
    assert pods() == first
    assert readiness_taints(cluster.api, "worker-1")
    learner.cleared()
    assert (pods(), outline(cluster.api)) == (set(), before)


def test_upstream_replaces_ours_and_later_scenes_use_it_offline(learner, cluster, release):
    run_step(cluster, "addon", CONTROLLER_ALONE)
    cluster.api.apply(rule_object("kept"))
    READINESS.use_upstream_controller(InstallTarget.of(cluster))
    assert controllers(cluster.api) == ["upstream"]
    assert cluster.api.get(RULES, "kept")

    (release / "install.yaml").unlink()
    run_step(learner.cleared(), "addon", CONTROLLER_ALONE)
    assert controllers(cluster.api) == ["upstream"]
    learner.run("addon", "install", "readiness", "--controller-only")
    assert controllers(cluster.api) == ["ours"]


def test_a_release_that_cannot_be_had_or_run_leaves_ours_in_use(cluster, release):
    run_step(cluster, "addon", CONTROLLER_ALONE)
    refused = stand_in_release()
    refused[-1]["spec"]["replicas"] = -1
    for text, complaint in [
        (None, "Could not fetch"),
        ("<html>Sign in</html>", "is not the release's manifest"),
        (yaml.safe_dump_all(refused), "did not start"),
    ]:
        file = release / "install.yaml"
        file.write_text(text) if text else file.unlink()
        with pytest.raises(EnvironmentFailed, match=complaint):
            READINESS.use_upstream_controller(InstallTarget.of(cluster))
        run_step(cluster, "addon", CONTROLLER_ALONE)
        assert controllers(cluster.api) == ["ours"]


@pytest.mark.kind
def test_on_kind_the_chosen_upstream_controller_enforces_a_scenes_rules(kind_learner, release):
    cluster = kind_learner.cleared()
    kind_learner.run("addon", "install", "readiness", "--upstream", "--controller-only")
    stage = SceneBuilder(kind_learner.cleared())
    run_step(stage.cluster, "addon", {"name": "gpu", "nvidia": "worker-2"})
    run_step(stage.cluster, "gpu", {"node": "worker-2", "xid": 79})
    assert controllers(cluster.api) == ["upstream"]
    assert readiness_taints(cluster.api, "worker-2") == ["readiness.k8s.io/DOKSNvidiaGpuReady"]
    kind_learner.cleared()
