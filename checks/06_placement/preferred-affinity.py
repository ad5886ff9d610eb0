from collections.abc import Iterator

from kubelings.checking import WORKERS, Goal, Snapshot, is_ready, listed

SPOT = "worker-2"


def symptom(cluster: Snapshot) -> bool:
    encoder = cluster.deployment("encoder")
    return encoder.unschedulable and sum(map(is_ready, encoder.pods)) == 2


def check(cluster: Snapshot) -> Iterator[Goal]:
    encoder = cluster.deployment("encoder")
    favourites = encoder.preferred_workers()
    yield encoder.has_ready(3)
    yield encoder.fits_on(*WORKERS)
    if favourites == [SPOT]:
        yield encoder.goal("favours the spot node, and uses it", SPOT in encoder.nodes)
    else:
        seen = f"its first choice is {listed(favourites, 'or')}"
        yield encoder.goal("favours the spot node, and uses it", False, seen)
    yield encoder.was_placed_by_scheduler()
    yield encoder.keeps_requests()
    yield cluster.nodes_keep("labels", "taints", "cordons")
