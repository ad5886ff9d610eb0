"""The cluster as a check sees it: one moment, read from the watch cache."""

import json
import time
from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, TypeVar

from kubelings.checking.answers import Answers
from kubelings.checking.goals import Goal
from kubelings.checking.nodes import Node, NodeAspect, nodes_keep
from kubelings.checking.probes import CommandResult, Probes
from kubelings.checking.scope import DEFAULT_SCOPE, Scope
from kubelings.checking.workloads import Controller, Pod
from kubelings.kube.api import UnknownKind
from kubelings.kube.cache import WatchCache
from kubelings.kube.objects import Obj, dig, name_of, namespace_of, uid_of
from kubelings.placement.fit import ClusterState

T = TypeVar("T")


@dataclass
class InitialState:
    """What is stored with a scene."""

    objects: list[Obj] = field(default_factory=list)  # As they were when the scene became ready.
    notes: dict[str, Any] = field(default_factory=dict)  # The exercise's own; must suit JSON.


class Snapshot:
    """Cluster-scoped kinds ignore `namespace`. For the others, "" means every namespace."""

    def __init__(
        self,
        cache: WatchCache,
        probes: Probes,
        initial_state: InitialState,
        answers: Mapping[Any, Any] | None = None,
        scope: Scope = DEFAULT_SCOPE,
    ) -> None:
        self.scope = scope
        self.namespace = scope.namespace
        self._cache = cache
        self._probes = probes
        self._initial = initial_state
        self._read: dict[str, list[Obj]] = {}
        self.notes = initial_state.notes
        self.answers = Answers(answers or {})
        self.goes_stale = False  # The check used something that can change with no watch event.

    def all(self, kind: str, namespace: str | None = None) -> list[Obj]:
        if kind not in self._read:
            try:
                self._read[kind] = self._cache.objects(kind)
            except UnknownKind:
                self._read[kind], self.goes_stale = [], True
        return _within(self._read[kind], self._or_own(namespace))

    def get(self, kind: str, name: str, namespace: str | None = None) -> Obj:
        """Empty if there is no such object, so `dig` is always safe."""
        return next((obj for obj in self.all(kind, namespace) if name_of(obj) == name), {})

    def all_at_start(self, kind: str, namespace: str | None = None) -> list[Obj]:
        """Remembered are the nodes, the pods, and every kind that the scene applied."""
        return _within(
            (obj for obj in self._initial.objects if obj["kind"] == kind), self._or_own(namespace)
        )

    def at_start(self, kind: str, name: str, namespace: str | None = None) -> Obj:
        return next((obj for obj in self.all_at_start(kind, namespace) if name_of(obj) == name), {})

    def events(self, about: Obj, reason: str = "") -> list[Obj]:
        return [
            event
            for event in self.all("Event", namespace_of(about))
            if dig(event, "involvedObject", "uid") == uid_of(about)
            and reason in ("", event.get("reason"))
        ]

    def node(self, name: str) -> Node:
        return Node(self, name)

    def pod(self, name: str, namespace: str | None = None) -> Pod:
        return Pod(self, "Pod", name, self._or_own(namespace))

    def deployment(self, name: str, namespace: str | None = None) -> Controller:
        return Controller(self, "Deployment", name, self._or_own(namespace))

    def daemonset(self, name: str, namespace: str | None = None) -> Controller:
        return Controller(self, "DaemonSet", name, self._or_own(namespace))

    def statefulset(self, name: str, namespace: str | None = None) -> Controller:
        return Controller(self, "StatefulSet", name, self._or_own(namespace))

    def nodes_keep(self, *aspects: NodeAspect, but: Iterable[str] = ()) -> Goal:
        """A guard: the nodes are all there, and as they were in these respects."""
        return nodes_keep(self, aspects, tuple(but))

    def world(self) -> ClusterState:
        """For `kubelings.placement`."""
        has_claims = bool(claims := self.all("PersistentVolumeClaim", ""))
        return ClusterState(
            nodes=self.all("Node"),
            pods=self.all("Pod", ""),
            namespaces=self.all("Namespace"),
            claims=claims,
            volumes=self.all("PersistentVolume") if has_claims else (),
            storage_classes=self.all("StorageClass") if has_claims else (),
        )

    def now(self) -> float:
        """Seconds since the epoch. A check that asks is run again as time passes."""
        self.goes_stale = True
        return time.time()

    def probe(self, key: Hashable, ask: Callable[[Probes], T]) -> T:
        """Any other question. It must leave nothing behind."""
        self.goes_stale = True
        return self._probes.cached(key, lambda: ask(self._probes))

    def allows(
        self, user: str, verb: str, resource: str, namespace: str | None = None, name: str = ""
    ) -> bool:
        """An access review. `resource` is written `pods`, `pods/log` or `deployments.apps`."""
        qualified, _, subresource = resource.partition("/")
        plural, _, group = qualified.partition(".")
        attributes = {"verb": verb, "group": group, "resource": plural, "name": name}
        attributes |= {"subresource": subresource, "namespace": self._or_own(namespace)}
        key = (user, *attributes.values())
        return self.probe(key, lambda probes: probes.is_allowed(user, attributes))

    def refusal_of(self, obj: Obj) -> str | None:
        """Why the API server would refuse to create the object, found by a dry run."""
        return self.probe(json.dumps(obj), lambda probes: probes.refusal_of(obj))

    def kubectl(self, *arguments: str) -> CommandResult:
        """For `logs` and `exec`. Traffic may be sent only in exercises that need containers."""
        return self.probe(arguments, lambda probes: probes.kubectl(arguments))

    def _or_own(self, namespace: str | None) -> str:
        return self.namespace if namespace is None else namespace


def _within(objects: Iterable[Obj], namespace: str) -> list[Obj]:
    return [obj for obj in objects if not namespace or namespace_of(obj) in ("", namespace)]
