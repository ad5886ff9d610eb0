from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, dig, name_of
from kubelings.checking.volumes import (
    are_available,
    is_bound,
    mounted_claim,
    volume_of,
    volumes_are_kept,
)

FAST_AND_LARGE = "disk-b"


def symptom(cluster: Snapshot) -> bool:
    is_running = bool(cluster.pod("gallery").is_running())
    return is_running and are_available(cluster, "disk-a", "disk-b", "disk-c")


def check(cluster: Snapshot) -> Iterator[Goal]:
    yield is_bound(cluster, "photos")
    volume, seen = volume_of(cluster, "photos"), "it has no volume"
    if volume:
        size = dig(volume, "spec", "capacity", "storage")
        seen = f"it has {size} of {dig(volume, 'spec', 'storageClassName')}"
    is_met = bool(volume) and name_of(volume) == FAST_AND_LARGE
    yield Goal("The claim photos has at least 5Gi of ssd", is_met, seen)
    pod = cluster.pod("gallery")
    claim = mounted_claim(pod, "/data")
    seen = f"it has the claim {claim} there" if claim else "no claim is mounted there"
    yield pod.goal("has the claim photos at /data", claim == "photos", seen)
    yield pod.is_running()
    yield volumes_are_kept(cluster, FAST_AND_LARGE)
