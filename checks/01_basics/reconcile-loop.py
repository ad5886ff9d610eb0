from collections.abc import Iterator

from kubelings.checking import (
    Goal,
    RiskKind,
    Snapshot,
    all_of,
    dig,
    guard,
    is_terminating,
    labels_of,
    listed,
    name_of,
    uid_of,
)

REPLICAS = 3


def symptom(cluster: Snapshot) -> bool:
    old, new = cluster.deployment("old-shop"), cluster.deployment("new-shop")
    return bool(old.has_ready(2) and new.has_ready(1))


def check(cluster: Snapshot) -> Iterator[Goal]:
    old, new = cluster.deployment("old-shop"), cluster.deployment("new-shop")
    wanted, pods = dig(old.obj, "spec", "replicas"), cluster.all("Pod")
    left = sum(labels_of(pod).get("app") == "old-shop" for pod in pods)
    seen = f"it wants {wanted}, and has {left}"
    yield old.goal("has no pods, and will make none", not left and wanted == 0, seen)
    yield all_of(
        f"Deployment new-shop keeps exactly {REPLICAS} pods running",
        new.clause(len(new.pods) == REPLICAS),
        new.has_ready(REPLICAS),
    )
    managed = set(map(uid_of, old.pods + new.pods))
    others = [
        name_of(pod) for pod in pods if uid_of(pod) not in managed and not is_terminating(pod)
    ]
    seen = f"found {listed(others)}" if others else ""
    yield guard(Goal("There are no other pods", not others, seen))
    yield all_of(
        "Both Deployments are still there",
        old.is_original(),
        new.is_original(),
        when_met="neither has been deleted",
    )
    text = "Deployment new-shop is never taken down"
    yield cluster.avoids(text, RiskKind.DOWNTIME, names=["new-shop"])
