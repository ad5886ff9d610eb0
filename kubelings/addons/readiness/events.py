"""Events about nodes, sent from a thread of their own so that no taint waits for one."""

import queue
import socket
import threading
import time
from datetime import UTC, datetime
from enum import Enum

from kubelings.addons.client import ApiError, Client, Obj
from kubelings.addons.process import Changes, in_background, log
from kubelings.addons.readiness.rule import Rule

CONTROLLER = "node-readiness-controller"

_EVENTS = "/apis/events.k8s.io/v1/namespaces/default/events"


class Happening(Enum):
    ADDED = ("TaintAdded", "AddTaint", "added by")
    REMOVED = ("TaintRemoved", "RemoveTaint", "removed by")
    ADOPTED = ("TaintAdopted", "AdoptTaint", "is now managed by")


class Recorder:
    def __init__(self, client: Client, busy: threading.Lock) -> None:
        """Nothing is sent while `busy` is held."""
        self._client = client
        self._busy = busy
        self._waiting: queue.SimpleQueue[Obj] = queue.SimpleQueue()
        self._instance = CONTROLLER + "-" + socket.gethostname()[:63]
        in_background(self._send)

    def record(self, happening: Happening, rule: Rule, node: Obj) -> None:
        reason, action, verb = happening.value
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
                "reportingController": CONTROLLER,
                "reportingInstance": self._instance,
            }
        )

    def _send(self) -> None:
        trouble = Changes()
        while True:
            event = self._waiting.get()
            with self._busy:
                pass
            try:
                self._client.request("POST", _EVENTS, event)
                trouble.log("")
            except ApiError as error:
                trouble.log(f"an event was lost: {error}")
