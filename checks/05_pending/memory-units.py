from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, for_each, general


def symptom(cluster: Snapshot) -> bool:
    is_running = bool(cluster.deployment("sessions").has_ready(1))
    return is_running and cluster.deployment("cache").unschedulable


def check(cluster: Snapshot) -> Iterator[Goal]:
    cache, sessions = cluster.deployment("cache"), cluster.deployment("sessions")
    yield cache.requests_memory(512 * 1024**2, "512 mebibytes")
    yield sessions.requests_memory(400 * 1000**2, "400 megabytes")
    both = [cache, sessions]
    yield for_each(
        "Both are ready, placed by the scheduler",
        both,
        lambda each: each.has_ready(1) & each.was_placed_by_scheduler(),
    )
    yield general(for_each("Neither gains a toleration", both, lambda each: each.tolerates_only()))
