"""Goals about nodes."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Literal

from kubelings.checking.goals import Goal, guard, listed
from kubelings.kube.objects import Obj, condition_of, dig, labels_of, name_of
from kubelings.placement.taints import BUILT_IN_TAINTS, format_taint

if TYPE_CHECKING:
    from kubelings.checking.snapshot import Snapshot

NodeAspect = Literal["taints", "labels", "cordons"]

# Kubernetes sets and lifts these itself, to mirror a node's conditions and cordon.


class Node:
    def __init__(self, cluster: "Snapshot", name: str) -> None:
        self.name = name
        self.obj = cluster.get("Node", name)
        self.labels = labels_of(self.obj)
        self.taints = _taints_of(self.obj)  # Each as `key=value:Effect`.
        self.is_cordoned = bool(dig(self.obj, "spec", "unschedulable"))

    def has_taint(self, taint: str) -> Goal:
        return self._goal(f"has the taint {taint}", taint in self.taints, self._seen_taints())

    def keeps_taint(self, taint: str) -> Goal:
        return guard(self.has_taint(taint).named(f"{self.name} keeps the taint {taint}"))

    def lacks_taint(self, key: str) -> Goal:
        keys = [taint["key"] for taint in dig(self.obj, "spec", "taints", default=[])]
        return self._goal(f"has no {key} taint", key not in keys, self._seen_taints())

    def has_label(self, label: str) -> Goal:
        key, _, value = label.partition("=")
        is_met = self.labels.get(key) == value
        return self._goal(f"has the label {label}", is_met, self._seen_label(key))

    def lacks_label(self, key: str) -> Goal:
        return self._goal(f"has no {key} label", key not in self.labels, self._seen_label(key))

    def has_condition(self, condition: str, status: str = "True") -> Goal:
        seen = condition_of(self.obj, condition)
        reason = f" ({seen['reason']})" if seen.get("reason") else ""
        detail = f"{condition} is {seen['status']}{reason}" if seen else f"{condition} is not set"
        return self._goal(f"reports {condition}={status}", seen.get("status") == status, detail)

    def is_ready(self) -> Goal:
        return self.has_condition("Ready").named(f"{self.name} is Ready")

    def is_schedulable(self) -> Goal:
        seen = "it is cordoned" if self.is_cordoned else "it takes new pods"
        return self._goal("is not cordoned", not self.is_cordoned, seen)

    def _goal(self, claim: str, is_met: bool, seen: str) -> Goal:
        if not self.obj:
            return Goal(f"{self.name} {claim}", False, "the node has been deleted", is_guard=True)
        return Goal(f"{self.name} {claim}", is_met, seen)

    def _seen_taints(self) -> str:
        return f"taints: {', '.join(self.taints) or 'none'}"

    def _seen_label(self, key: str) -> str:
        return f"it has {key}={self.labels[key]}" if key in self.labels else f"no {key} label"


def nodes_keep(cluster: "Snapshot", aspects: Sequence[NodeAspect], but: Sequence[str]) -> Goal:
    changes = []
    for before in cluster.all_at_start("Node"):
        name = name_of(before)
        if not (now := cluster.get("Node", name)):
            changes.append(f"{name} has been deleted")
        elif name not in but:
            changes += [f"{name} {change}" for change in _changes(before, now, aspects)]
    known = [name_of(node) for node in cluster.all_at_start("Node")]
    changes += [f"{name} is new" for name in map(name_of, cluster.all("Node")) if name not in known]
    nodes = f"the nodes other than {listed(but)}" if but else "the nodes"
    text = f"The {listed(aspects)} of {nodes} are as they were"
    return Goal(text, not changes, "; ".join(changes[:3]) or "unchanged", is_guard=True)


def _changes(before: Obj, now: Obj, aspects: Sequence[NodeAspect]) -> Iterator[str]:
    for aspect in aspects:
        old, new = _marks(before, aspect), _marks(now, aspect)
        yield from (f"has lost {mark}" for mark in sorted(old - new))
        yield from (f"has gained {mark}" for mark in sorted(new - old))


def _marks(node: Obj, aspect: NodeAspect) -> set[str]:
    if aspect == "taints":
        taints = _taints_of(node)
        return {f"the taint {each}" for each in taints if not each.startswith(BUILT_IN_TAINTS)}
    if aspect == "labels":
        return {f"the label {key}={value}" for key, value in labels_of(node).items()}
    return {"a cordon"} if dig(node, "spec", "unschedulable") else set()


def _taints_of(node: Obj) -> list[str]:
    return [format_taint(taint) for taint in dig(node, "spec", "taints", default=[])]
