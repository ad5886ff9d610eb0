"""From nodes and pods to the map's picture of them. Runs on the watch loop's thread."""

from collections import defaultdict
from collections.abc import Iterator

from kubelings.addons.gpu.vendors import VENDORS
from kubelings.checking.pod_facts import is_ready, node_of, scheduler_message, state_of
from kubelings.cluster.backend import NAMESPACE
from kubelings.kube.objects import (
    Obj,
    condition_of,
    dig,
    is_finished,
    is_terminating,
    labels_of,
    name_of,
    namespace_of,
)
from kubelings.kube.quantity import format_amount
from kubelings.kube.taints import format_taint, taints_of
from kubelings.placement.message import parse_message
from kubelings.placement.resources import allocatable, pod_requests
from kubelings.ui.tui.picture import Fact, Health, NodeSketch, Picture, PodSketch

SYSTEM_NAMESPACES = ("kube-system", "local-path-storage")
MAX_PODS = 12  # In one card, or in the tray.

_ON_EVERY_NODE = (
    "kubelings/simulated",
    "beta.kubernetes.io/",
    "kubernetes.io/arch",
    "kubernetes.io/os",
    "kubernetes.io/hostname",
    "node-role.kubernetes.io/control-plane",
    "node.kubernetes.io/exclude-from-external-load-balancers",
)
_TRUE_IS_BAD = ("MemoryPressure", "DiskPressure", "PIDPressure", "NetworkUnavailable")
_CONTAINERS_STARTING = ("Pending", "ContainerCreating", "PodInitializing", "Running but not ready")


def sketch(nodes: list[Obj], pods: list[Obj]) -> Picture:
    by_node: dict[str, list[Obj]] = defaultdict(list)
    for pod in pods:
        by_node[node_of(pod)].append(pod)
    sketches = tuple(_node(node, by_node.pop(name_of(node), [])) for node in nodes)
    # What is left has no node, or names one that does not exist.
    homeless = [pod for rest in by_node.values() for pod in rest if not is_finished(pod)]
    homeless.sort(key=lambda pod: namespace_of(pod) != NAMESPACE)
    pending = tuple(map(_pending, homeless[:MAX_PODS]))
    return Picture(sketches, pending, len(homeless) - len(pending))


def in_plain_words(message: str) -> str:
    """The reasons in a FailedScheduling message, without its remarks on preemption."""
    return "; ".join(map(str, parse_message(message).clauses)) or message


def _pending(pod: Obj) -> PodSketch:
    if node := node_of(pod):
        why = f"it names node {node}, which does not exist"
    else:
        why = in_plain_words(scheduler_message(pod)) or "no scheduler has looked at it"
    return PodSketch(namespace_of(pod), name_of(pod), Health.WAITING, why)


def _node(node: Obj, pods: list[Obj]) -> NodeSketch:
    shown = [
        each
        for each in map(_placed, pods)
        if each.namespace not in SYSTEM_NAMESPACES or each.health is not Health.WELL
    ]
    if len(shown) > MAX_PODS:
        shown.sort(key=lambda pod: pod.health.value)
    labels = sorted(labels_of(node).items())
    return NodeSketch(
        name=name_of(node),
        is_ready=is_ready(node),
        is_cordoned=bool(dig(node, "spec", "unschedulable")),
        taints=tuple(map(format_taint, taints_of(node))),
        labels=tuple(f"{k}={v}" for k, v in labels if not k.startswith(_ON_EVERY_NODE)),
        conditions=tuple(_conditions(node)),
        gpus=tuple(_gpus(node)),
        requested=_requested(node, pods),
        pods=tuple(shown[:MAX_PODS]),
        more_pods=len(shown[MAX_PODS:]),
        system_pods=len(pods) - len(shown),
    )


def _placed(pod: Obj) -> PodSketch:
    state = state_of(pod)
    if is_terminating(pod):
        health = Health.LEAVING
    elif dig(pod, "status", "phase") == "Succeeded":
        health = Health.FINISHED
    elif is_ready(pod):
        health = Health.WELL
    else:
        health = Health.WAITING if state in _CONTAINERS_STARTING else Health.FAILING
    state = "not ready" if state == "Running but not ready" else state
    return PodSketch(namespace_of(pod), name_of(pod), health, state)


def _conditions(node: Obj) -> Iterator[Fact]:
    """The kubelet's own only when they are bad, and everyone else's always."""
    told_elsewhere = ("Ready", *(vendor.condition for vendor in VENDORS.values()))
    for condition in dig(node, "status", "conditions", default=()):
        kind, status = condition.get("type", ""), condition.get("status", "")
        if kind in _TRUE_IS_BAD:
            if status == "True":
                yield Fact(kind, Health.FAILING)
        elif kind not in told_elsewhere:
            health = Health.WELL if status == "True" else Health.FAILING
            yield Fact(f"{kind}={status}", health if kind.endswith("Ready") else None)


def _gpus(node: Obj) -> Iterator[Fact]:
    for vendor in VENDORS.values():
        count = dig(node, "status", "capacity", vendor.resource, default="0")
        condition = condition_of(node, vendor.condition)
        cards = f"{count} {vendor.title}"
        if condition.get("status") == "True":
            yield Fact(f"{cards}, healthy", Health.WELL)
        elif condition:
            yield Fact(f"{cards}, {condition.get('reason') or 'not ready'}", Health.FAILING)
        elif count != "0":
            yield Fact(f"{cards}, no health report")


def _requested(node: Obj, pods: list[Obj]) -> str:
    """Said only once a pod of the learner's asks for something."""
    asks = [(pod, pod_requests(pod)) for pod in pods if not is_finished(pod)]
    own = {
        name for pod, asked in asks if namespace_of(pod) not in SYSTEM_NAMESPACES for name in asked
    }
    room = allocatable(node)
    return ", ".join(
        f"{name} {format_amount(name, sum(asked.get(name, 0) for _, asked in asks))}"
        f"/{format_amount(name, room.get(name, 0), round_down=True)}"
        for name in sorted(own)
    )
