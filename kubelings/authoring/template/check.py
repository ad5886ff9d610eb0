from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot


def symptom(cluster: Snapshot) -> bool:
    return cluster.pod("greeter").unschedulable


def check(cluster: Snapshot) -> Iterator[Goal]:
    pod = cluster.pod("greeter")
    yield pod.is_running()
    yield pod.fits_only_on("worker-1").named("Pod greeter can go only where the disk is")
    yield cluster.nodes_keep("labels")
