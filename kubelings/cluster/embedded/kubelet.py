"""One loop that does for all four simulated nodes what their kubelets would do for pods."""

import heapq
import logging
import threading
import time
from collections.abc import Iterator, Sequence
from itertools import cycle

from kubelings.cluster.backend import NODES
from kubelings.cluster.embedded import layout
from kubelings.cluster.embedded.addresses import node_address, pod_range
from kubelings.cluster.embedded.admission import Rejection, rejection_of
from kubelings.cluster.embedded.containers import Services
from kubelings.cluster.embedded.events import EventRecorder
from kubelings.cluster.embedded.pods import PodRun
from kubelings.cluster.embedded.runtime import Runtime
from kubelings.errors import EnvironmentFailed
from kubelings.kube.api import Api, ApiError
from kubelings.kube.cache import WatchCache
from kubelings.kube.objects import (
    Obj,
    dig,
    is_finished,
    is_terminating,
    name_of,
    namespace_of,
    timestamp,
    uid_of,
)

_log = logging.getLogger(__name__)

PodKey = tuple[str, str, str]  # Name, namespace and UID.
_RETRY_SECONDS = 1


class Kubelet:
    def __init__(self, api: Api, runtimes: Sequence[Runtime]) -> None:
        self._api = api
        self._runtimes = runtimes
        self._events = EventRecorder(api)
        self._runs: dict[PodKey, PodRun] = {}
        self._rejected: set[PodKey] = set()
        self._due: list[tuple[float, PodKey]] = []
        self._wake = threading.Condition()
        self._addresses = {node: cycle(list(pod_range(node).hosts())[1:]) for node in NODES}
        self._cache = WatchCache(api, self._on_change)
        self._pods = self._cache.informer("Pod")
        self._nodes = self._cache.informer("Node")

    def start(self) -> None:
        threading.Thread(target=self._work, name="kubelet", daemon=True).start()
        self.sync_all()

    def node(self, name: str) -> Obj | None:
        return self._nodes.get(name)

    def runs(self) -> Iterator[tuple[Obj, PodRun]]:
        for key, run in list(self._runs.items()):
            if pod := self._pod(key):
                yield pod, run

    def sync_all(self) -> None:
        try:
            known = [_key(pod) for pod in self._cache.objects("Pod") if _is_ours(pod)]
        except EnvironmentFailed:
            known = []  # The relist that ends the outage calls this again.
        for key in dict.fromkeys([*known, *list(self._runs)]):
            self._sync_in(key, 0)

    def _on_change(self, kind: str, obj: Obj | None) -> None:
        if obj is None:
            self.sync_all()
        elif kind == "Pod" and _is_ours(obj):
            self._sync_in(_key(obj), 0)
        elif kind in ("ConfigMap", "Secret"):
            for pod, _ in self.runs():
                if dig(pod, "status", "phase") == "Pending":
                    self._sync_in(_key(pod), 0)

    def _sync_in(self, key: PodKey, seconds: float) -> None:
        with self._wake:
            heapq.heappush(self._due, (time.monotonic() + seconds, key))
            self._wake.notify()

    def _work(self) -> None:
        while True:
            with self._wake:
                while not self._due or self._due[0][0] > time.monotonic():
                    self._wake.wait(self._due[0][0] - time.monotonic() if self._due else None)
                _, key = heapq.heappop(self._due)
            try:
                self._sync(key)
            except EnvironmentFailed as failure:
                # After a conflict or a deletion, the watch brings the news anyway.
                if not (isinstance(failure, ApiError) and failure.code in (404, 409)):
                    _log.warning("pod %s: %s", key[0], failure.cause)
                    self._sync_in(key, _RETRY_SECONDS)
            except Exception:
                _log.exception("pod %s", key[0])

    def _pod(self, key: PodKey) -> Obj | None:
        pod = self._pods.get(key[0], key[1])
        return pod if pod and uid_of(pod) == key[2] else None

    def _sync(self, key: PodKey) -> None:
        pod, run = self._pod(key), self._runs.get(key)
        if pod is None or is_finished(pod):
            self._rejected.discard(key)
            if run:
                self._runs.pop(key).lose()
                run = None
        if pod is None:
            return
        if (layout.STOPPED_NODES / pod["spec"]["nodeName"]).exists():
            if run:
                run.lose()
            return
        if run is None and not is_finished(pod):
            pod, run = self._admit(pod)
        if run:
            run.stop(pod) if is_terminating(pod) else run.advance(pod)
            self._report(pod, run.status(pod))
        if is_terminating(pod) and pod["metadata"].get("deletionGracePeriodSeconds"):
            self._api.delete("Pod", key[0], key[1], grace_seconds=0, uid=key[2])

    def _admit(self, pod: Obj) -> tuple[Obj, PodRun | None]:
        key = _key(pod)
        is_new = not dig(pod, "status", "startTime")
        if is_new and (rejection := self._rejection(pod)):
            if key not in self._rejected:
                self._rejected.add(key)
                self._events.warning(pod, rejection.reason, rejection.message)
            status = {
                "phase": "Failed",
                "reason": rejection.reason,
                "message": f"Pod was rejected: {rejection.message}",
                "startTime": timestamp(),
                "observedGeneration": pod["metadata"].get("generation", 1),
            }
            return self._report(pod, status), None
        services = Services(
            self._runtimes, self._events, self._lookup, lambda seconds: self._sync_in(key, seconds)
        )
        run = self._runs[key] = PodRun(pod, self._address_for(pod), services)
        return (self._report(pod, run.status(pod)) if is_new else pod), run

    def _rejection(self, pod: Obj) -> Rejection | None:
        name = pod["spec"]["nodeName"]
        neighbours = [
            other
            for other, _ in self.runs()
            if other["spec"]["nodeName"] == name and not is_finished(other)
        ]
        node = self.node(name)
        if node and not rejection_of(pod, node, neighbours):
            return None
        # Pods and nodes arrive on separate watches, so a refusal is checked against the source.
        node = self._api.get("Node", name)
        return rejection_of(pod, node, neighbours) if node else None

    def _address_for(self, pod: Obj) -> str:
        node = pod["spec"]["nodeName"]
        if pod["spec"].get("hostNetwork"):
            return node_address(node)
        if reported := dig(pod, "status", "podIP"):
            return str(reported)
        taken = {run.address for run in self._runs.values()}
        return next(each for each in map(str, self._addresses[node]) if each not in taken)

    def _lookup(self, kind: str, name: str, namespace: str) -> Obj | None:
        return self._cache.informer(kind).get(name, namespace)

    def _report(self, pod: Obj, status: Obj) -> Obj:
        """Conditions that others own, such as DisruptionTarget, are kept."""
        current = pod.get("status", {})
        if ours := {each["type"]: each for each in status.get("conditions", [])}:
            others = [each for each in current.get("conditions", []) if each["type"] not in ours]
            status = status | {"conditions": [*others, *ours.values()]}
        if current | status == current:
            return pod
        return self._api.replace(pod | {"status": current | status}, "status")


def _key(pod: Obj) -> PodKey:
    return name_of(pod), namespace_of(pod), uid_of(pod)


def _is_ours(pod: Obj) -> bool:
    return dig(pod, "spec", "nodeName") in NODES
