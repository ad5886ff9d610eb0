from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, guard

TAINT = "workload=gpu:NoSchedule"


def symptom(cluster: Snapshot) -> bool:
    return cluster.pod("plain-web").unschedulable


def check(cluster: Snapshot) -> Iterator[Goal]:
    pod = cluster.pod("plain-web")
    yield pod.tolerates(TAINT)
    yield pod.runs_on("worker-2")
    yield pod.fits_only_on("worker-2")
    yield pod.was_placed_by_scheduler()
    yield guard(pod.tolerates_only("workload"))
    yield cluster.nodes_keep("taints")
