from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, dig, guard
from kubelings.checking.pod_facts import is_ready, is_unschedulable, scheduler_message
from kubelings.checking.running import pod_spec_of
from kubelings.checking.volumes import is_bound, mounted_claim, mounts_volume, volumes_are_kept


def old_claim_is_bound(cluster: Snapshot) -> bool:
    return is_bound(cluster, "ledger-old").met


def symptom(cluster: Snapshot) -> bool:
    return cluster.deployment("ledger").has_ready(2).met


def check(cluster: Snapshot) -> Iterator[Goal]:
    ledger = cluster.deployment("ledger")
    yield mounts_volume(cluster, ledger, "new-disk", "/data")
    running, claim = list(filter(is_ready, ledger.pods)), mounted_claim(ledger, "/data")
    claims = [
        dig(volume, "persistentVolumeClaim", "claimName")
        for pod in running
        for volume in pod_spec_of(pod).get("volumes", [])
    ]
    yield ledger.goal(
        "has just one pod running, on its claim", len(running) == 1 and claim in claims
    )
    reasons = map(scheduler_message, filter(is_unschedulable, ledger.pods))
    is_held = any("ReadWriteOncePod" in reason for reason in reasons)
    yield ledger.goal("has a pod held back because the claim is in use", is_held)
    wanted = dig(ledger.obj, "spec", "replicas")
    yield guard(ledger.goal("still wants two replicas", wanted == 2, f"it wants {wanted}"))
    yield volumes_are_kept(cluster, "new-disk")
