from collections.abc import Iterator

from kubelings.checking import Goal, Scene, Snapshot, are_undisturbed, guard, scheduler_message

NUDGES = 8


def residents_are_running(cluster: Snapshot) -> bool:
    return all(cluster.pod(name).is_running() for name in ("old-indexer", "query-cache"))


def fail_twice_for_the_cordon(scene: Scene) -> None:
    """Events are folded together only while the pod is unchanged, and a first failure changes it.

    So the scheduler must fail once more for the same reason, which a newly matching label prompts.
    """
    scene.wait(lambda cluster: cluster.pod("indexer").unschedulable, "the scheduler to try indexer")
    for _ in range(NUDGES):
        scene.change_node("worker-3", {"labels": {"disk": "hdd"}})
        scene.change_node("worker-3", {"labels": {"disk": "ssd"}})
        if scene.wait_for(_has_failed_twice, 5):
            return


def symptom(cluster: Snapshot) -> bool:
    message = scheduler_message(cluster.pod("indexer").obj)
    is_uncordoned = len(cluster.node("worker-3").taints) == 1
    return is_uncordoned and "2 node(s) had untolerated taint" in message


def check(cluster: Snapshot) -> Iterator[Goal]:
    pod = cluster.pod("indexer")
    yield pod.runs_on("worker-3")
    yield pod.fits_only_on("worker-3")
    yield pod.was_placed_by_scheduler()
    yield guard(pod.tolerates_only("dedicated"))
    yield pod.keeps_requests()
    yield are_undisturbed(cluster.pod("query-cache")).named(
        "Pods that are not retired are left alone"
    )
    yield cluster.nodes_keep("taints", "labels")


def _has_failed_twice(cluster: Snapshot) -> bool:
    events = cluster.events(cluster.pod("indexer").obj, "FailedScheduling")
    # A scheduler that started before its API server uses the older events API, which counts.
    return sum(event.get("count", 1) for event in events) > 1
