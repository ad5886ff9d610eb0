from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, guard, pod_requests

GPU = "nvidia.com/gpu"
CARDS_NEEDED = 2


def symptom(cluster: Snapshot) -> bool:
    return bool(cluster.pod("trainer").runs_on("worker-1", "worker-3"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    pod = cluster.pod("trainer")
    cards = pod_requests(pod.template).get(GPU, 0)
    claim = "requests the fewest cards that its model fits on"
    yield pod.goal(claim, cards == CARDS_NEEDED, f"it requests {cards or 'none'}")
    yield pod.is_scheduled_on("worker-2")
    yield guard(pod.tolerates_only(GPU))
    yield cluster.nodes_keep("taints")
