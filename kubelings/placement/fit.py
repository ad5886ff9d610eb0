"""Every reason that every node has to refuse a pod. The scheduler stops at each node's first."""

from collections import defaultdict
from dataclasses import replace

from kubelings.kube.objects import Obj, dig, name_of, node_of
from kubelings.placement import node_filters, pod_affinity, spread, volumes
from kubelings.placement.cluster_state import ClusterState, FilterContext, full_name
from kubelings.placement.reasons import FilterFailure, NodeFit, NodeTest

__all__ = ["ClusterState", "FilterFailure", "NodeFit", "explain", "moved"]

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


def explain(pod: Obj, cluster: ClusterState) -> list[NodeFit]:
    """Filter each node, in name order. The pod may be bound already, or a bare template."""
    context = FilterContext(pod, cluster)
    test = _all_filters(context)
    nominees = _nominees(context)
    fits = []
    for node in sorted(cluster.nodes, key=name_of):
        reasons = tuple(test(node))
        if promised := nominees.get(name_of(node)):
            reasons = _with_nominees(reasons, promised, node, context)
        fits.append(NodeFit(name_of(node), reasons))
    return fits


def moved(pod: Obj, node_name: str = "") -> Obj:
    """Make a shallow copy of the pod on another node, or on none."""
    spec = {key: value for key, value in pod["spec"].items() if key != "nodeName"}
    return pod | {"spec": spec | {"nodeName": node_name} if node_name else spec}


def _all_filters(context: FilterContext) -> NodeTest:
    tests = [prepare(context) for prepare in _FILTERS]
    return lambda node: (reason for test in tests for reason in test(node))


def _nominees(context: FilterContext) -> dict[str, list[Obj]]:
    """Find the pods nominated to a node, whose requests count against lower priorities."""
    priority = dig(context.pod, "spec", "priority", default=0)
    nominees = defaultdict(list)
    for other in context.others:
        node = dig(other, "status", "nominatedNodeName")
        if node and not node_of(other) and dig(other, "spec", "priority", default=0) >= priority:
            nominees[node].append(other)
    return nominees


def _with_nominees(
    reasons: tuple[FilterFailure, ...], nominees: list[Obj], node: Obj, context: FilterContext
) -> tuple[FilterFailure, ...]:
    """Filter a node both as if its nominated pods arrive and as if they never do."""
    pods = [*context.others, *(moved(other, name_of(node)) for other in nominees)]
    crowded = list(
        _all_filters(FilterContext(context.pod, replace(context.cluster, pods=pods)))(node)
    )
    names = pod_affinity.some_of([full_name(other) for other in nominees])
    told = {(reason.cause, reason.summary) for reason in crowded}
    merged = [
        reason
        if reason in reasons
        else replace(reason, detail=f"{reason.detail} (counting {names}, nominated for this node)")
        for reason in crowded
    ] + [reason for reason in reasons if (reason.cause, reason.summary) not in told]
    return tuple(merged)
