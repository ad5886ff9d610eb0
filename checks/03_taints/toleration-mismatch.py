from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, for_each, guard

PODS = ("render", "encode", "infer")


def symptom(cluster: Snapshot) -> bool:
    return all(cluster.pod(name).unschedulable for name in PODS)


def check(cluster: Snapshot) -> Iterator[Goal]:
    pods = [cluster.pod(name) for name in PODS]
    for pod in pods:
        yield pod.runs_on("worker-2")
    yield for_each(
        "Each can be scheduled only on worker-2", pods, lambda pod: pod.fits_only_on("worker-2")
    )
    yield for_each(
        "Each was placed by the scheduler", pods, lambda pod: pod.was_placed_by_scheduler()
    )
    yield for_each(
        "Each tolerates no more than it needs",
        pods,
        lambda pod: guard(pod.tolerates_only("workload")),
    )
    yield cluster.nodes_keep("taints", "labels")
