from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, dig, listed, name_of, uid_of

REPLICAS = 3


def symptom(cluster: Snapshot) -> bool:
    old, new = cluster.deployment("old-shop"), cluster.deployment("new-shop")
    return bool(old.has_ready(2) and new.has_ready(1))


def check(cluster: Snapshot) -> Iterator[Goal]:
    old, new = cluster.deployment("old-shop"), cluster.deployment("new-shop")
    will_return = dig(old.obj, "spec", "replicas") != 0
    seen = "" if old.pods or not will_return else "they are about to come back"
    yield old.goal("has no pods, and will make none", not old.pods and not will_return, seen)
    yield all_of(
        f"Deployment new-shop keeps exactly {REPLICAS} pods running",
        new.clause(len(new.pods) == REPLICAS),
        new.has_ready(REPLICAS),
    )
    managed = set(map(uid_of, old.pods + new.pods))
    others = [name_of(pod) for pod in cluster.all("Pod") if uid_of(pod) not in managed]
    yield Goal("No other pods are left", not others, listed(others))
    yield all_of(
        "Both Deployments are still there",
        old.is_original(),
        new.is_original(),
        when_met="they are",
    )
