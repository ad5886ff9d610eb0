from collections.abc import Iterator

from kubelings.checking import (
    Goal,
    Snapshot,
    dig,
    guard,
    is_ready,
    is_unschedulable,
    scheduler_message,
)


def old_claim_is_bound(cluster: Snapshot) -> bool:
    return cluster.claim("ledger-old").is_bound().met


def symptom(cluster: Snapshot) -> bool:
    return cluster.deployment("ledger").has_ready(2).met


def check(cluster: Snapshot) -> Iterator[Goal]:
    ledger = cluster.deployment("ledger")
    yield ledger.mounts_volume("new-disk", "/data")
    running, claim = list(filter(is_ready, ledger.pods)), ledger.mounted_claim("/data")
    claims = [
        dig(volume, "persistentVolumeClaim", "claimName")
        for pod in running
        for volume in pod["spec"].get("volumes", [])
    ]
    yield ledger.goal(
        "has just one pod running, on its claim", len(running) == 1 and claim in claims
    )
    reasons = map(scheduler_message, filter(is_unschedulable, ledger.pods))
    is_held = any("ReadWriteOncePod" in reason for reason in reasons)
    yield ledger.goal("has a pod held back because the claim is in use", is_held)
    wanted = dig(ledger.obj, "spec", "replicas")
    yield guard(ledger.goal("still wants two replicas", wanted == 2, f"it wants {wanted}"))
    yield cluster.volumes().are_kept("new-disk")
