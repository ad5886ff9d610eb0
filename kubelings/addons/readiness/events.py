"""Events about nodes, sent from a thread of their own so that no taint waits for one."""

import queue
import socket
import threading
import time
from datetime import UTC, datetime
from enum import Enum

from kubelings.addons.pod.client import PodClient, PodClientError
from kubelings.addons.pod.process import StateLog, in_background, log
from kubelings.addons.readiness.rule import Rule
from kubelings.kube.objects import Obj

COMPONENT = "node-readiness-controller"

_EVENTS_PATH = "/apis/events.k8s.io/v1/namespaces/default/events"


class TaintEvent(Enum):
    ADDED = ("TaintAdded", "AddTaint", "added by")
    REMOVED = ("TaintRemoved", "RemoveTaint", "removed by")
    ADOPTED = ("TaintAdopted", "AdoptTaint", "is now managed by")


class TaintEventRecorder:
    def __init__(self, client: PodClient, busy: threading.Lock) -> None:
        """Nothing is sent while `busy` is held."""
        self._client = client
        self._busy = busy
        self._waiting: queue.SimpleQueue[Obj] = queue.SimpleQueue()
        self._instance = COMPONENT + "-" + socket.gethostname()[:63]
        in_background(self._send)

    def record(self, event: TaintEvent, rule: Rule, node: Obj) -> None:
        reason, action, verb = event.value
        name, uid = node["metadata"]["name"], node["metadata"]["uid"]
        note = f"Taint '{rule.taint_name}' {verb} rule '{rule.name}'"
        log(f"node {name}: {note}")
        self._waiting.put(
            {
                "metadata": {"name": f"{name[:230].rstrip('.-')}.{time.time_ns():x}"},
                "eventTime": datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%S.%fZ"),
                "type": "Normal",
                "reason": reason,
                "action": action,
                "note": note,
                "regarding": {"apiVersion": "v1", "kind": "Node", "name": name, "uid": uid},
                "reportingController": COMPONENT,
                "reportingInstance": self._instance,
            }
        )

    def _send(self) -> None:
        errors = StateLog()
        while True:
            event = self._waiting.get()
            with self._busy:
                pass
            try:
                self._client.request("POST", _EVENTS_PATH, event)
                errors.log("")
            except PodClientError as error:
                errors.log(f"an event was lost: {error}")
