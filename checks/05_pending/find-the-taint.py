from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot
from kubelings.checking.pod_facts import scheduler_message


def symptom(cluster: Snapshot) -> bool:
    return "4 node(s) had untolerated taint" in scheduler_message(cluster.pod("ledger").obj)


def check(cluster: Snapshot) -> Iterator[Goal]:
    pod = cluster.pod("ledger")
    yield pod.is_running()
    yield pod.fits_only_on("worker-3").named("Pod ledger can go to the payments pool, and no other")
    yield pod.was_placed_by_scheduler()
    yield pod.tolerates_only("compliance")
    yield cluster.nodes_keep("taints", "labels")
