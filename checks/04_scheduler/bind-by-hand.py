from collections.abc import Iterator

from kubelings.checking import CONTROL_PLANE, WORKERS, Goal, Snapshot, guard


def symptom(cluster: Snapshot) -> bool:
    pod = cluster.pod("manual-sched")
    return bool(pod.obj) and not pod.node


def check(cluster: Snapshot) -> Iterator[Goal]:
    pod = cluster.pod("manual-sched")
    yield pod.goal("is bound to a node", bool(pod.node))
    yield pod.runs_on(*WORKERS).named("Pod manual-sched runs on a worker")
    # A binding cannot be undone, so this is a guard: only a reset fixes it.
    yield guard(pod.stays_off(CONTROL_PLANE)).named("Pod manual-sched stays off the control plane")
    yield pod.is_original()
