from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, pod_requests

GPU = "nvidia.com/gpu"
CARDS_NEEDED = 2


def symptom(cluster: Snapshot) -> bool:
    return bool(cluster.pod("trainer").runs_on("worker-1", "worker-3"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    pod = cluster.pod("trainer")
    cards = pod_requests(pod.template).get(GPU, 0)
    claim = "asks for the fewest cards that its model fits on"
    yield pod.goal(claim, cards == CARDS_NEEDED, f"it asks for {cards or 'none'}")
    yield pod.runs_on("worker-2")
    yield pod.was_placed_by_scheduler()
    yield pod.tolerates_only(GPU)
    yield cluster.nodes_keep("taints")
