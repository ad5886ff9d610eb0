"""Keeps one node condition in step with one endpoint, as upstream's reporter does."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from kubelings.addons.pod.client import (
    CONFLICT_TRIES,
    NODES,
    STRATEGIC_MERGE,
    PodClient,
    PodClientError,
)
from kubelings.addons.pod.informers import without_bulk
from kubelings.addons.pod.network import is_http_url
from kubelings.addons.pod.process import BadSetting, StateLog, log, parse_duration, required_env
from kubelings.addons.readiness.endpoint import EndpointResult, check_endpoint
from kubelings.kube.informer import Informer
from kubelings.kube.objects import Obj, timestamp

_MIN_INTERVAL = 0.05


class ConditionReporter:
    def __init__(self, program: str) -> None:
        self._node = required_env("NODE_NAME")
        self._condition = required_env("CONDITION_TYPE")
        self._url = required_env("CHECK_ENDPOINT")
        if not is_http_url(self._url):
            raise BadSetting(f"CHECK_ENDPOINT is {self._url!r}, not an http or https URL")
        self._interval = max(
            parse_duration(os.environ.get("CHECK_INTERVAL", ""), 30), _MIN_INTERVAL
        )
        self._heartbeat = parse_duration(os.environ.get("HEARTBEAT_PERIOD", ""), 300)
        self.client = PodClient(program)
        # Watched, so that a check which finds nothing new costs the API server nothing.
        self._nodes = Informer(self.client, NODES, name=self._node, transform=without_bulk).start()

    def run(self, fault_in: Callable[[str], str] = lambda body: "") -> None:
        log(f"setting {self._condition} on {self._node} from {self._url}")
        findings, errors = StateLog(), StateLog()
        while True:
            began = time.monotonic()
            report = check_endpoint(self._url, fault_in)
            findings.log(f"{self._condition}={report.status} {report.reason}: {report.message}")
            try:
                self._publish(report)
                errors.log("")
            except PodClientError as error:
                errors.log(f"cannot set the condition: {error}")
            time.sleep(max(0, began + self._interval - time.monotonic()))

    def _publish(self, report: EndpointResult) -> None:
        with suppress(PodClientError):  # The informer has logged why it is stale; ask the server.
            if (seen := self._nodes.get(self._node)) and not self._update_for(seen, report):
                return
        path = f"{NODES}/{self._node}"
        for tries_left in reversed(range(CONFLICT_TRIES)):
            node = self.client.request("GET", path)
            if not (condition := self._update_for(node, report)):
                return
            patch = {
                "metadata": {"resourceVersion": node["metadata"]["resourceVersion"]},
                "status": {"conditions": [condition]},
            }
            try:
                self.client.request("PATCH", f"{path}/status", patch, STRATEGIC_MERGE)
                return
            except PodClientError as error:
                if error.code != 409 or not tries_left:
                    raise

    def _update_for(self, node: Obj, report: EndpointResult) -> Obj | None:
        """The condition to write, or None if the node already says this."""
        conditions: list[Obj] = node["status"].get("conditions") or []
        present = next((each for each in conditions if each["type"] == self._condition), {})
        wanted = {"status": report.status, "reason": report.reason, "message": report.message}
        if wanted.items() <= present.items() and _age(present) < self._heartbeat:
            return None
        now = timestamp()
        since = present.get("status") == report.status and present.get("lastTransitionTime")
        times = {"lastHeartbeatTime": now, "lastTransitionTime": since or now}
        return {"type": self._condition, **wanted, **times}


def _age(condition: Obj) -> float:
    beat = condition.get("lastHeartbeatTime")
    return time.time() - (datetime.fromisoformat(beat).timestamp() if beat else 0)


def main() -> None:
    ConditionReporter("readiness-condition-reporter").run()
