from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, guard

TAINT = "workload=gpu:NoSchedule"


def pod_is_placed(cluster: Snapshot) -> bool:
    return bool(cluster.pod("gpu-train").node)


def symptom(cluster: Snapshot) -> bool:
    is_elsewhere = cluster.pod("gpu-train").runs_on("worker-1", "worker-3")
    return bool(is_elsewhere) and cluster.node("worker-2").taints == [TAINT]


def check(cluster: Snapshot) -> Iterator[Goal]:
    pod = cluster.pod("gpu-train")
    yield pod.is_scheduled_on("worker-2")
    yield pod.fits_only_on("worker-2")
    yield guard(pod.tolerates_only("workload"))
    yield cluster.nodes_keep("taints", "labels", "cordons")
