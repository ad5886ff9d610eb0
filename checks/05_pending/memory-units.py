from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of


def symptom(cluster: Snapshot) -> bool:
    is_running = bool(cluster.deployment("sessions").has_ready(1))
    return is_running and cluster.deployment("cache").unschedulable


def check(cluster: Snapshot) -> Iterator[Goal]:
    cache, sessions = cluster.deployment("cache"), cluster.deployment("sessions")
    yield cache.requests_memory(512 * 1024**2, "512 mebibytes")
    yield sessions.requests_memory(400 * 1000**2, "400 megabytes")
    yield cache.has_ready(1)
    yield sessions.has_ready(1)
    yield all_of(
        "Both were placed by the scheduler",
        cache.was_placed_by_scheduler(),
        sessions.was_placed_by_scheduler(),
    )
