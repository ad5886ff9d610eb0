"""Every reason that every node has to refuse a pod. The scheduler stops at each node's first."""

from collections import defaultdict
from dataclasses import replace

from kubelings.kube.objects import Obj, dig, name_of, node_of
from kubelings.placement import node_filters, pod_affinity, spread, volumes
from kubelings.placement.cluster_state import ClusterState, Survey, full_name
from kubelings.placement.reasons import NodeFit, NodeTest, Reason

__all__ = ["ClusterState", "NodeFit", "Reason", "explain", "moved"]

# In the order of the scheduler's default profile.
_FILTERS = (
    node_filters.node_unschedulable,
    node_filters.node_name,
    node_filters.taint_toleration,
    node_filters.node_affinity,
    node_filters.node_ports,
    node_filters.node_resources_fit,
    volumes.volume_restrictions,
    volumes.volume_binding,
    volumes.volume_zone,
    spread.pod_topology_spread,
    pod_affinity.inter_pod_affinity,
)


def explain(pod: Obj, world: ClusterState) -> list[NodeFit]:
    """One entry for each node, in name order. The pod may be bound already, or a bare template."""
    survey = Survey(pod, world)
    test = _all_filters(survey)
    nominees = _nominees(survey)
    fits = []
    for node in sorted(world.nodes, key=name_of):
        reasons = tuple(test(node))
        if promised := nominees.get(name_of(node)):
            reasons = _with_nominees(reasons, promised, node, survey)
        fits.append(NodeFit(name_of(node), reasons))
    return fits


def moved(pod: Obj, node_name: str = "") -> Obj:
    """A shallow copy of the pod on another node, or on none."""
    spec = {key: value for key, value in pod["spec"].items() if key != "nodeName"}
    return pod | {"spec": spec | {"nodeName": node_name} if node_name else spec}


def _all_filters(survey: Survey) -> NodeTest:
    tests = [prepare(survey) for prepare in _FILTERS]
    return lambda node: (reason for test in tests for reason in test(node))


def _nominees(survey: Survey) -> dict[str, list[Obj]]:
    """Pods that have preempted their way onto a node keep that room from their inferiors."""
    priority = dig(survey.pod, "spec", "priority", default=0)
    nominees = defaultdict(list)
    for other in survey.others:
        node = dig(other, "status", "nominatedNodeName")
        if node and not node_of(other) and dig(other, "spec", "priority", default=0) >= priority:
            nominees[node].append(other)
    return nominees


def _with_nominees(
    reasons: tuple[Reason, ...], nominees: list[Obj], node: Obj, survey: Survey
) -> tuple[Reason, ...]:
    """The node must suit the pod both if they arrive and if they never do."""
    pods = [*survey.others, *(moved(other, name_of(node)) for other in nominees)]
    crowded = list(_all_filters(Survey(survey.pod, replace(survey.world, pods=pods)))(node))
    names = pod_affinity.some_of([full_name(other) for other in nominees])
    told = {(reason.cause, reason.summary) for reason in crowded}
    merged = [
        reason
        if reason in reasons
        else replace(reason, detail=f"{reason.detail} (counting {names}, nominated for this node)")
        for reason in crowded
    ] + [reason for reason in reasons if (reason.cause, reason.summary) not in told]
    return tuple(merged)
