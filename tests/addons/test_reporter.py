"""The endpoint reporter, run from the pods' zip against an endpoint of the test's own."""

import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest

from kubelings.addons import bundle
from kubelings.addons.readiness.agents import AGENT_REPORTER
from kubelings.addons.readiness.host import manifests
from kubelings.kube.objects import condition_of
from tests.addons.rig import READINESS, await_condition, bare_python, pod_environment
from tests.addons.rule_lab import Lab
from tests.harness import eventually


class Endpoint(HTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.code, self.calls = 200, 0
        self.url = f"http://127.0.0.1:{self.server_port}/healthz"
        threading.Thread(target=self.serve_forever, args=[0.02], daemon=True).start()

    def close(self):
        self.shutdown()
        self.server_close()


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.calls += 1
        self.send_response(self.server.code)
        self.end_headers()
        self.wfile.write(b"the body")

    def log_message(self, *args):
        pass


@pytest.fixture
def endpoint():
    endpoint = Endpoint()
    yield endpoint
    endpoint.close()


@pytest.fixture
def reporter(bare, endpoint, tmp_path):
    for obj in manifests.agents():
        if obj["metadata"]["name"] == AGENT_REPORTER and obj["kind"] != "DaemonSet":
            bare.api.apply(obj)
    environment = pod_environment(bare.api, bare.access.ca, tmp_path, "kube-system", AGENT_REPORTER)
    (tmp_path / "addons.zip").write_bytes(bundle.build(READINESS.spec.programs, READINESS.folder))
    lab = Lab(bare.api)
    node = lab.node("True")
    environment |= {"NODE_NAME": node, "CONDITION_TYPE": "Up", "CHECK_ENDPOINT": endpoint.url}

    @contextmanager
    def start(**settings):
        arguments = [tmp_path / "addons.zip", "endpoint-reporter"]
        settings = environment | {"CHECK_INTERVAL": "100ms"} | settings
        with bare_python(arguments, settings, tmp_path / "log") as process:
            yield node, process

    yield start
    lab.clear()


def test_the_condition_follows_the_endpoint_and_its_transition_time_moves_once(
    bare, endpoint, reporter
):
    with reporter(HEARTBEAT_PERIOD="1s") as (node, _):

        def after_a_heartbeat(reason):
            first = await_condition(bare.api, node, "Up", reason)
            eventually(lambda: condition_of(bare.api.get("Node", node), "Up") != first)
            return first

        ready = after_a_heartbeat("EndpointOK")
        endpoint.code = 500
        unready = after_a_heartbeat("EndpointNotReady")
        endpoint.close()
        gone = await_condition(bare.api, node, "Up", "EndpointConnectionError")
    assert [each["status"] for each in (ready, unready, gone)] == ["True", "False", "False"]
    assert ready["message"] == f"Endpoint reports ready at {endpoint.url}"
    assert all(part in unready["message"] for part in ("500", endpoint.url, "the body"))
    assert ready["lastTransitionTime"] < unready["lastTransitionTime"] == gone["lastTransitionTime"]
    assert condition_of(bare.api.get("Node", node), "C")["status"] == "True"


def test_nothing_is_written_while_nothing_changes(bare, endpoint, reporter):
    with reporter() as (node, _):
        first = await_condition(bare.api, node, "Up", "EndpointOK")
        calls = endpoint.calls
        eventually(lambda: endpoint.calls > calls + 12)  # Long enough to change a timestamp.
        assert condition_of(bare.api.get("Node", node), "Up") == first


@pytest.mark.parametrize(("name", "value"), [("NODE_NAME", ""), ("CHECK_ENDPOINT", "ftp://a")])
def test_a_missing_or_bad_setting_is_named_and_ends_the_program(reporter, tmp_path, name, value):
    with reporter(**{name: value}) as (_, process):
        assert process.wait(60) == 1
    assert name in (tmp_path / "log").read_text()
