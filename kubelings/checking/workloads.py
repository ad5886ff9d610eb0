"""Goals about a pod, or about the pods of a controller."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from kubelings.checking.goals import Goal, guard, listed
from kubelings.checking.pod_facts import (
    is_ready,
    is_unschedulable,
    node_of,
    was_born_on_its_node,
    whereabouts,
)
from kubelings.kube.objects import (
    Obj,
    dig,
    is_finished,
    is_terminating,
    labels_of,
    name_of,
    owner_uids,
    uid_of,
)
from kubelings.placement.fit import NodeFit, Reason, explain, moved
from kubelings.placement.resources import pod_requests
from kubelings.placement.taints import BUILT_IN_TAINTS, parse_taint, untolerated

if TYPE_CHECKING:
    from kubelings.checking.snapshot import Snapshot

# Whether a node is full or cordoned today says nothing of where a pod may go tomorrow.
_PASSING_FILTERS = ("NodeUnschedulable", "NodeResourcesFit", "NodePorts")


class Workload:
    """Every goal is unmet, and says so, when the object does not exist."""

    def __init__(self, cluster: "Snapshot", kind: str, name: str, namespace: str) -> None:
        self._cluster = cluster
        self.kind = kind
        self.name = name
        self.namespace = namespace
        self.obj = cluster.get(kind, name, namespace)
        self.original = cluster.at_start(kind, name, namespace)

    @property
    def pods(self) -> list[Obj]:
        raise NotImplementedError

    @property
    def template(self) -> Obj:
        """The pod that the scheduler would be given."""
        return self._template_of(self.obj)

    @property
    def spec(self) -> Obj:
        """The pod's spec, or the template's."""
        spec: Obj = self.template["spec"]
        return spec

    @property
    def nodes(self) -> list[str]:
        """The nodes that its pods are bound to, each once."""
        return sorted({node_of(pod) for pod in self.pods} - {""})

    @property
    def is_stuck(self) -> bool:
        """The scheduler has turned down at least one of its pods."""
        return any(map(is_unschedulable, self.pods))

    def goal(self, claim: str, is_met: bool, seen: str = "") -> Goal:
        """A goal that reads `<Kind> <name> <claim>`. By default it shows where the pods are."""
        text = f"{self.kind} {self.name} {claim}"
        if not self.obj:
            return Goal(text, False, "it does not exist", is_guard=bool(self.original))
        if is_terminating(self.obj):
            return Goal(text, False, "it is being deleted")
        return Goal(text, is_met, seen or whereabouts(self.pods))

    def runs_on(self, *nodes: str) -> Goal:
        """It has pods, and each is ready on one of these nodes."""
        are_there = all(is_ready(pod) and node_of(pod) in nodes for pod in self.pods)
        return self.goal(f"runs on {listed(nodes, 'or')}", bool(self.pods) and are_there)

    def stays_off(self, *nodes: str) -> Goal:
        return self.goal(f"has no pod on {listed(nodes, 'or')}", not set(self.nodes) & set(nodes))

    def fits(self) -> list[NodeFit]:
        """Every reason that each node has, at this moment, to refuse the pod."""
        return explain(moved(self.template), self._cluster.world()) if self.obj else []

    def allowed_nodes(self) -> list[str]:
        """Where the rules let it go, however full, cordoned or dark a node is right now."""
        return [fit.name for fit in self.fits() if not any(map(_is_lasting, fit.reasons))]

    def fits_only_on(self, *nodes: str) -> Goal:
        """It may go to some of these nodes, and to no other."""
        allowed = self.allowed_nodes()
        is_met = bool(allowed) and set(allowed) <= set(nodes)
        return self.goal(
            f"can be scheduled only on {listed(nodes, 'or')}", is_met, _takers(allowed)
        )

    def fits_on(self, *nodes: str) -> Goal:
        allowed = self.allowed_nodes()
        is_met = set(nodes) <= set(allowed)
        return self.goal(f"can be scheduled on {listed(nodes)}", is_met, _takers(allowed))

    def cannot_fit_on(self, *nodes: str) -> Goal:
        allowed = self.allowed_nodes()
        is_met = not set(nodes) & set(allowed)
        return self.goal(f"cannot be scheduled on {listed(nodes, 'or')}", is_met, _takers(allowed))

    def was_placed_by_scheduler(self) -> Goal:
        problem = next(filter(None, map(self._bypass, self.pods)), "")
        if not problem and not self.pods:
            problem = "no pods"
        return self.goal("was placed by the scheduler", not problem, problem or "it was")

    def tolerates(self, *taints: str) -> Goal:
        missed = [each for each in taints if untolerated(self.template, [parse_taint(each)])]
        seen = f"no toleration matches {listed(missed, 'or')}" if missed else "it does"
        return self.goal(f"tolerates {listed(taints)}", not missed, seen)

    def does_not_tolerate(self, *taints: str) -> Goal:
        matched = [each for each in taints if not untolerated(self.template, [parse_taint(each)])]
        seen = f"a toleration matches {listed(matched)}" if matched else "no toleration matches"
        return self.goal(f"does not tolerate {listed(taints, 'or')}", not matched, seen)

    def tolerates_only(self, *keys: str) -> Goal:
        """No toleration lacks a key or has another, apart from those that Kubernetes adds."""
        extra = [
            toleration.get("key") or "every key"
            for toleration in self.spec.get("tolerations", [])
            if toleration.get("key") not in keys and not self._is_given(toleration)
        ]
        seen = f"it tolerates {listed(dict.fromkeys(extra))}" if extra else "nothing extra"
        return self.goal("tolerates no more than it needs", not extra, seen)

    def is_original(self) -> Goal:
        is_same = uid_of(self.obj) == uid_of(self.original)
        seen = "it is" if is_same else "it has been deleted and made again"
        return guard(self.goal("is still the same object", is_same, seen))

    def keeps(self, what: str, *path: str | int) -> Goal:
        """A guard: this part of the pod's spec is as it was when the scene was set."""
        before = dig(self._template_of(self.original), "spec", *path)
        return self._kept(what, before, dig(self.spec, *path))

    def keeps_labels(self) -> Goal:
        before = labels_of(self._template_of(self.original))
        return self._kept("labels", before, labels_of(self.template))

    def keeps_requests(self) -> Goal:
        before = pod_requests(self._template_of(self.original))
        return self._kept("resource requests", before, pod_requests(self.template))

    def _kept(self, what: str, before: Any, now: Any) -> Goal:
        is_same = (before or None) == (now or None)
        seen = "unchanged" if is_same else "changed" if now else "removed"
        return guard(self.goal(f"keeps its {what}", is_same, seen))

    def _template_of(self, obj: Obj) -> Obj:
        raise NotImplementedError

    def _is_given(self, toleration: Obj) -> bool:
        built_in = [f"{BUILT_IN_TAINTS}{state}" for state in ("not-ready", "unreachable")]
        return toleration.get("key") in built_in

    def _bypass(self, pod: Obj) -> str:
        if not node_of(pod):
            return "not placed yet"
        if was_born_on_its_node(pod):
            return "spec.nodeName skips the scheduler"
        return "" if self._cluster.events(pod, "Scheduled") else "no Scheduled event so far"


class Pod(Workload):
    @property
    def pods(self) -> list[Obj]:
        return [self.obj] if self.obj else []

    @property
    def node(self) -> str:
        return node_of(self.obj)

    def is_running(self) -> Goal:
        return self.goal("is running", is_ready(self.obj))

    def is_gone(self) -> Goal:
        seen = whereabouts(self.pods) if self.obj else "it is"
        return Goal(f"Pod {self.name} is gone", not self.obj, seen)

    def _template_of(self, obj: Obj) -> Obj:
        return obj or {"metadata": {}, "spec": {"containers": []}}


class Controller(Workload):
    """A Deployment, StatefulSet or DaemonSet."""

    @property
    def pods(self) -> list[Obj]:
        """Its live pods: those finished or on their way out are left out."""
        owners = {uid_of(self.obj)}
        if self.kind == "Deployment":
            replica_sets = self._cluster.all("ReplicaSet", self.namespace)
            owners = set(map(uid_of, _owned_by(owners, replica_sets)))
        pods = _owned_by(owners, self._cluster.all("Pod", self.namespace))
        return [pod for pod in pods if not is_terminating(pod) and not is_finished(pod)]

    def has_ready(self, replicas: int) -> Goal:
        """At least so many are wanted, and all that are wanted are ready and up to date."""
        status = self.obj.get("status", {})
        if self.kind == "DaemonSet":
            wanted = status.get("desiredNumberScheduled", 0)
            updated = status.get("updatedNumberScheduled", 0)
        else:
            wanted, updated = dig(self.obj, "spec", "replicas"), status.get("updatedReplicas", 0)
        is_current = status.get("observedGeneration") == dig(self.obj, "metadata", "generation")
        ready = sum(map(is_ready, self.pods))
        seen = whereabouts(self.pods)
        if ready == len(self.pods) and (wanted or 0) < replicas:
            seen = f"it wants only {wanted}"
        elif ready == len(self.pods) and updated < ready:
            seen += f"; {ready - updated} of them from an older template"
        is_met = is_current and replicas <= ready == len(self.pods) == updated == wanted
        count = "its pod" if replicas == 1 else f"all {replicas} pods"
        return self.goal(f"has {count} ready", is_met, seen)

    def _template_of(self, obj: Obj) -> Obj:
        template = dig(obj, "spec", "template", default={"spec": {"containers": []}})
        identity = {"name": name_of(obj), "namespace": self.namespace}
        return {"metadata": template.get("metadata", {}) | identity, "spec": template["spec"]}


def _owned_by(owners: set[str], objects: Sequence[Obj]) -> list[Obj]:
    return [obj for obj in objects if owners & owner_uids(obj)]


def _is_lasting(reason: Reason) -> bool:
    if reason.filter == "TaintToleration":
        return not reason.subject["key"].startswith(BUILT_IN_TAINTS)
    return reason.filter not in _PASSING_FILTERS


def _takers(nodes: list[str]) -> str:
    return f"{listed(nodes, empty='no node')} would take it"
