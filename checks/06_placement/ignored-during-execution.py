from collections.abc import Iterator

from kubelings.checking import (
    Clause,
    Goal,
    Snapshot,
    all_of,
    guard,
    labels_of,
    matches_node,
    node_of,
    uid_of,
)

NAMES = ("payments", "reports", "search")


def all_are_running(cluster: Snapshot) -> bool:
    return all(cluster.deployment(name).has_ready(1) for name in NAMES)


def misplaced(cluster: Snapshot) -> int:
    pods = [pod for name in NAMES for pod in cluster.deployment(name).pods if node_of(pod)]
    return sum(not matches_node(pod, cluster.get("Node", node_of(pod))) for pod in pods)


def symptom(cluster: Snapshot) -> bool:
    return misplaced(cluster) == 2


def rightly_placed_pods_remain(cluster: Snapshot) -> Goal:
    live = {uid_of(pod) for name in NAMES for pod in cluster.deployment(name).pods}
    replaced = [
        labels_of(pod)["app"]
        for pod in cluster.all_at_start("Pod")
        if matches_node(pod, cluster.at_start("Node", node_of(pod))) and uid_of(pod) not in live
    ]
    seen = f"the original pod of {replaced[0]} is gone" if replaced else ""
    return guard(Goal("No pod that was in a right place has been replaced", not replaced, seen))


def check(cluster: Snapshot) -> Iterator[Goal]:
    apps, count = [cluster.deployment(name) for name in NAMES], misplaced(cluster)
    yield all_of(
        "Each Deployment is ready on a node that its rules allow today, placed by the scheduler",
        Clause(not count, f"misplaced pods: {count}"),
        *(app.was_placed_by_scheduler() for app in apps),
        *(app.has_ready(1) for app in apps),
    )
    yield rightly_placed_pods_remain(cluster)
    yield all_of(
        "The Deployments keep their rules",
        *(app.keeps("rules", field) for app in apps for field in ("affinity", "nodeSelector")),
    )
    yield cluster.nodes_keep("labels", "taints", "cordons")
