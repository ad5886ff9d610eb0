from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, dig


def till_is_up(cluster: Snapshot) -> bool:
    return bool(cluster.deployment("till").has_ready(1))


def symptom(cluster: Snapshot) -> bool:
    return cluster.deployment("till").unschedulable


def check(cluster: Snapshot) -> Iterator[Goal]:
    till = cluster.deployment("till")
    yield till.runs_with("till", "RELEASE", "v2")
    yield all_of(
        "Deployment till has its pod ready on worker-1", till.has_ready(1), till.runs_on("worker-1")
    )
    strategy = dig(till.obj, "spec", "strategy", "type")
    claim = "stops the old pod completely before it creates a new one"
    yield till.goal(claim, strategy == "Recreate", f"its strategy is {strategy}")
    yield till.keeps("node selector", "nodeSelector")
    yield till.keeps("port", "containers", 0, "ports")
    yield till.keeps_commands("till")
