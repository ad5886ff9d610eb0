"""Plain readings of one pod, for goals to be built from."""

from collections.abc import Sequence

from kubelings.kube.objects import Obj, condition_of, dig, is_terminating, managers_of
from kubelings.kube.objects import is_ready as is_ready
from kubelings.kube.objects import node_of as node_of

_INITIALIZING = "PodInitializing"


def is_unschedulable(pod: Obj) -> bool:
    """The scheduler has looked at the pod, and found no node."""
    return not node_of(pod) and condition_of(pod, "PodScheduled").get("reason") == "Unschedulable"


def scheduler_message(pod: Obj) -> str:
    """From the pod's condition, which is current. The newest event may not be."""
    return str(condition_of(pod, "PodScheduled").get("message", ""))


def was_born_on_its_node(pod: Obj) -> bool:
    """A nodeName from a manifest has a manager. One from a Binding has none."""
    return bool(managers_of(pod, "f:spec", "f:nodeName"))


def has_token(pod: Obj) -> bool:
    return any(
        "serviceAccountToken" in source
        for volume in pod["spec"].get("volumes", [])
        for source in dig(volume, "projected", "sources", default=[])
    )


def state_of(pod: Obj) -> str:
    """Close to the STATUS column of `kubectl get pods`."""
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


def whereabouts(pods: Sequence[Obj]) -> str:
    """`Running on worker-1`, or for several, `2 Running on worker-1, 1 Pending with no node`."""
    places = sorted(
        f"{state_of(pod)} " + (f"on {node_of(pod)}" if node_of(pod) else "with no node")
        for pod in pods
    )
    if len(places) == 1:
        return places[0]
    counted = [f"{places.count(place)} {place}" for place in dict.fromkeys(places)]
    return ", ".join(counted) or "no pods"
