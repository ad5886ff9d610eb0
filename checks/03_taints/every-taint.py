from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot

TAINTS = ("disk=scratch:NoSchedule", "spot:NoSchedule", "team=research:NoSchedule")


def symptom(cluster: Snapshot) -> bool:
    return cluster.pod("simulation").unschedulable


def check(cluster: Snapshot) -> Iterator[Goal]:
    pod = cluster.pod("simulation")
    # The usual goal would list the taints, and finding them is the exercise.
    is_let_in = bool(pod.tolerates(*TAINTS))
    seen = "it does" if is_let_in else "a taint still repels it"
    yield pod.goal("tolerates what worker-3 calls for", is_let_in, seen)
    yield pod.runs_on("worker-3")
    yield pod.fits_only_on("worker-3")
    yield pod.was_placed_by_scheduler()
    yield pod.tolerates_only("disk", "spot", "team")
    yield cluster.nodes_keep("taints", "labels")
