"""Plain readings of one pod, for goals to be built from."""

import math
from collections.abc import Sequence

from kubelings.kube.objects import Obj, condition_of, dig, is_terminating, managers_of
from kubelings.kube.objects import is_ready as is_ready
from kubelings.kube.objects import node_of as node_of
from kubelings.kube.taints import parse_taint, tolerates

_INITIALIZING = "PodInitializing"


def is_unschedulable(pod: Obj) -> bool:
    """Whether the scheduler has looked at the pod, and found no node."""
    return not node_of(pod) and condition_of(pod, "PodScheduled").get("reason") == "Unschedulable"


def scheduler_message(pod: Obj) -> str:
    """The scheduler's message, from the pod's condition. The newest event may not be current."""
    return str(condition_of(pod, "PodScheduled").get("message", ""))


def has_preset_node_name(pod: Obj) -> bool:
    """Whether its nodeName came from a manifest. One from a Binding has no field manager."""
    return bool(managers_of(pod, "f:spec", "f:nodeName"))


def has_token(pod: Obj) -> bool:
    """Whether it is given a ServiceAccount token."""
    return any(
        "serviceAccountToken" in source
        for volume in pod["spec"].get("volumes", [])
        for source in dig(volume, "projected", "sources", default=[])
    )


def seconds_tolerated(pod: Obj, taint: str) -> float | None:
    """How long it may stay under a taint: infinite with no limit, and None with no toleration."""
    # Eviction heeds the first toleration that matches.
    for toleration in dig(pod, "spec", "tolerations", default=[]):
        if tolerates(toleration, parse_taint(taint)):
            return float(toleration.get("tolerationSeconds", math.inf))
    return None


def describe_seconds_tolerated(seconds: float | None) -> str:
    """Put what `seconds_tolerated` gives in words, for a goal's detail."""
    if seconds is None:
        return "no toleration matches"
    return "no time limit" if seconds == math.inf else f"{seconds:g} s"


def state_of(pod: Obj) -> str:
    """The pod's state, much as in the STATUS column of `kubectl get pods`."""
    if is_terminating(pod):
        return "Terminating"
    if reason := dig(pod, "status", "reason"):
        return str(reason)
    if dig(pod, "spec", "schedulingGates"):
        return "SchedulingGated"
    for container in dig(pod, "status", "initContainerStatuses", default=[]):
        if (reason := dig(container, "state", "waiting", "reason")) not in (None, _INITIALIZING):
            return f"Init:{reason}"
    for container in dig(pod, "status", "containerStatuses", default=[]):
        for state in ("waiting", "terminated"):
            if reason := dig(container, "state", state, "reason"):
                return str(reason)
    phase = str(dig(pod, "status", "phase", default="Pending"))
    return "Running but not ready" if phase == "Running" and not is_ready(pod) else phase


def describe_placement(pods: Sequence[Obj]) -> str:
    """`Running on worker-1`, or for several, `2 Running on worker-1, 1 Pending with no node`."""
    places = sorted(
        f"{state_of(pod)} " + (f"on {node_of(pod)}" if node_of(pod) else "with no node")
        for pod in pods
    )
    if len(places) == 1:
        return places[0]
    counted = [f"{places.count(place)} {place}" for place in dict.fromkeys(places)]
    return ", ".join(counted) or "no pods"
