from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, guard

TAINTS = ("disk=scratch:NoSchedule", "spot:NoSchedule", "team=research:NoSchedule")


def symptom(cluster: Snapshot) -> bool:
    return cluster.pod("simulation").unschedulable


def check(cluster: Snapshot) -> Iterator[Goal]:
    pod = cluster.pod("simulation")
    # The usual goal would list the taints, and finding them is the exercise.
    is_tolerated = bool(pod.tolerates(*TAINTS))
    seen = "every taint is tolerated" if is_tolerated else "a taint is not tolerated"
    yield pod.goal("tolerates what worker-3 calls for", is_tolerated, seen)
    yield pod.runs_on("worker-3")
    yield pod.fits_only_on("worker-3")
    yield pod.was_placed_by_scheduler()
    yield guard(pod.tolerates_only("disk", "spot", "team"))
    yield cluster.nodes_keep("taints", "labels")
