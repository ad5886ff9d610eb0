"""What checks about taints share: how long a pod may stay, and one goal for several workloads."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from kubelings.checking.goals import Goal, all_of
from kubelings.checking.nodes import Node
from kubelings.checking.workloads import Workload
from kubelings.kube.objects import Obj, dig
from kubelings.placement.taints import BUILT_IN_TAINTS, parse_taint, tolerates

NOT_READY = f"{BUILT_IN_TAINTS}not-ready:NoExecute"
UNREACHABLE = f"{BUILT_IN_TAINTS}unreachable:NoExecute"

Subject = TypeVar("Subject", bound=Node | Workload)


def seconds_tolerated(pod: Obj, taint: str) -> float | None:
    """Infinite with no limit, and None with no toleration. Eviction heeds the first that fits."""
    for toleration in dig(pod, "spec", "tolerations", default=[]):
        if tolerates(toleration, parse_taint(taint)):
            return float(toleration.get("tolerationSeconds", math.inf))
    return None


def stay_in_words(seconds: float | None) -> str:
    if seconds is None:
        return "no toleration matches"
    return "no time limit" if seconds == math.inf else f"{seconds:g} s"


def custom_taints(node: Node) -> set[str]:
    """Without those that Kubernetes sets and lifts itself."""
    return {taint for taint in node.taints if not taint.startswith(BUILT_IN_TAINTS)}


def has_only_taints(node: Node, *taints: str) -> Goal:
    seen = f"taints: {', '.join(node.taints) or 'none'}"
    text = f"{node.name} has the taint {' and '.join(taints)}, and no other"
    return Goal(text, custom_taints(node) == set(taints), seen)


def for_each(text: str, subjects: Sequence[Subject], goal_of: Callable[[Subject], Goal]) -> Goal:
    """One goal for them all, which names the first that fails it."""
    goals = [(each.name, goal_of(each)) for each in subjects]
    named = [replace(goal, detail=f"{name}: {goal.detail}") for name, goal in goals]
    return all_of(text, *named, when_met="true of each")
