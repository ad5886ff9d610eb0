from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, dig, name_of

FAST_AND_LARGE = "disk-b"


def symptom(cluster: Snapshot) -> bool:
    is_running = bool(cluster.pod("gallery").is_running())
    return is_running and cluster.volumes().are_available("disk-a", "disk-b", "disk-c").met


def check(cluster: Snapshot) -> Iterator[Goal]:
    yield cluster.claim("photos").is_bound()
    volume, seen = cluster.claim("photos").volume, "it has no volume"
    if volume:
        size = dig(volume, "spec", "capacity", "storage")
        seen = f"it has {size} of {dig(volume, 'spec', 'storageClassName')}"
    is_met = bool(volume) and name_of(volume) == FAST_AND_LARGE
    yield Goal("The claim photos has at least 5Gi of ssd", is_met, seen)
    pod = cluster.pod("gallery")
    claim = pod.mounted_claim("/data")
    seen = f"it has the claim {claim} there" if claim else "no claim is mounted there"
    yield all_of(
        "Pod gallery is running, and has the claim photos at /data",
        pod.clause(claim == "photos", seen),
        pod.is_running(),
    )
    yield cluster.volumes().are_kept(FAST_AND_LARGE)
