"""Goals about taking a node out of service."""

from kubelings.checking.goals import Goal, listed
from kubelings.checking.pod_facts import node_of
from kubelings.checking.snapshot import Snapshot
from kubelings.kube.objects import dig, name_of

# What `kubectl drain` leaves: the pods of DaemonSets, and static pods, which the node owns.
_STAYING = ("DaemonSet", "Node")


def is_drained(cluster: Snapshot, node: str) -> Goal:
    """A pod that is still shutting down counts as being there."""
    text = f"{node} is cordoned, and holds only DaemonSet pods"
    if not cluster.node(node).is_cordoned:
        return Goal(text, False, "it is not cordoned")
    left = [
        name_of(pod)
        for pod in cluster.all("Pod", "")
        if node_of(pod) == node
        and dig(pod, "metadata", "ownerReferences", 0, "kind") not in _STAYING
    ]
    return Goal(text, not left, f"still there: {listed(left)}" if left else "it is drained")
