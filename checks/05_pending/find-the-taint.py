from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, guard, scheduler_message

REASON = "4 node(s) had untolerated taint"


def symptom(cluster: Snapshot) -> bool:
    """The lesson reads the events, which can be left behind by the condition."""
    pod = cluster.pod("ledger").obj
    messages = [event.get("message", "") for event in cluster.events(pod, "FailedScheduling")]
    return REASON in scheduler_message(pod) and any(REASON in message for message in messages)


def check(cluster: Snapshot) -> Iterator[Goal]:
    pod = cluster.pod("ledger")
    yield pod.is_running()
    yield pod.fits_only_on("worker-3").named("Pod ledger can go to the payments pool, and no other")
    yield pod.was_placed_by_scheduler()
    yield guard(pod.tolerates_only("compliance"))
    yield cluster.nodes_keep("taints", "labels")
