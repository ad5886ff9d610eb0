"""Every reason that every node has to refuse a pod. The scheduler stops at each node's first."""

from kubelings.kube.objects import Obj, name_of
from kubelings.placement import node_filters
from kubelings.placement.reasons import NodeFit, Reason
from kubelings.placement.world import Survey, World

__all__ = ["NodeFit", "Reason", "World", "explain"]

# In the order of the scheduler's default profile.
_FILTERS = (
    node_filters.node_unschedulable,
    node_filters.node_name,
    node_filters.taint_toleration,
    node_filters.node_affinity,
    node_filters.node_ports,
    node_filters.node_resources_fit,
)


def explain(pod: Obj, world: World) -> list[NodeFit]:
    survey = Survey(pod, world)
    tests = [prepare(survey) for prepare in _FILTERS]
    return [
        NodeFit(name_of(node), tuple(reason for test in tests for reason in test(node)))
        for node in sorted(world.nodes, key=name_of)
    ]
