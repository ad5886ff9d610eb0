"""The kubelet's events, sent in the background so that they never delay a pod."""

import logging
import queue
import threading
import time

from kubelings.cluster.embedded.identities import as_node
from kubelings.errors import EnvironmentFailed
from kubelings.kube.api import Api
from kubelings.kube.objects import Obj, name_of, namespace_of, timestamp, uid_of

_log = logging.getLogger(__name__)


class EventRecorder:
    def __init__(self, api: Api) -> None:
        self._api = api
        self._unsent: queue.Queue[Obj] = queue.Queue(maxsize=1000)
        threading.Thread(target=self._send, name="events", daemon=True).start()

    def normal(self, pod: Obj, reason: str, message: str, field_path: str = "") -> None:
        self._record(pod, "Normal", reason, message, field_path)

    def warning(self, pod: Obj, reason: str, message: str, field_path: str = "") -> None:
        self._record(pod, "Warning", reason, message, field_path)

    def _record(self, pod: Obj, kind: str, reason: str, message: str, field_path: str) -> None:
        node, now = pod["spec"]["nodeName"], timestamp()
        where = {"name": name_of(pod), "namespace": namespace_of(pod)}
        involved = {"apiVersion": "v1", "kind": "Pod", "uid": uid_of(pod), "fieldPath": field_path}
        try:
            self._unsent.put_nowait(
                {
                    "apiVersion": "v1",
                    "kind": "Event",
                    "metadata": where | {"name": f"{name_of(pod)[:230]}.{time.time_ns():x}"},
                    "involvedObject": where | involved,
                    "type": kind,
                    "reason": reason,
                    "message": message,
                    "count": 1,
                    "firstTimestamp": now,
                    "lastTimestamp": now,
                    "source": {"component": "kubelet", "host": node},
                    "reportingComponent": "kubelet",
                    "reportingInstance": node,
                }
            )
        except queue.Full:  # A kubelet, too, drops events under a flood.
            _log.warning("too many events; dropped %s for pod %s", reason, name_of(pod))

    def _send(self) -> None:
        while True:
            event = self._unsent.get()
            try:
                as_node(self._api, event["reportingInstance"]).create(event)
            except EnvironmentFailed as failure:
                _log.warning("an event was not recorded: %s", failure.cause)
