from collections.abc import Iterator

from kubelings.checking import (
    Clause,
    Goal,
    Snapshot,
    all_of,
    dig,
    guard,
    labels_of,
    listed,
    name_of,
)


def cache_is_running(cluster: Snapshot) -> bool:
    return bool(cluster.pod("cache").is_running())


def symptom(cluster: Snapshot) -> bool:
    is_adopted = dig(cluster.pod("cache").obj, "metadata", "ownerReferences")
    return bool(is_adopted and cluster.deployment("report").has_ready(1))


def check(cluster: Snapshot) -> Iterator[Goal]:
    cache = cluster.pod("cache")
    owner = dig(cache.original, "metadata", "ownerReferences", 0, "name")
    spellings = [f"{kind}{owner}" for kind in ("replicaset/", "replicaset.apps/", "replicaset ")]
    yield cluster.answers.expect("owner", "what owned pod cache", owner, *spellings)

    left = sum(
        name_of(obj).startswith("report") or labels_of(obj).get("app") == "report"
        for kind in ("Pod", "ReplicaSet", "Deployment")
        for obj in cluster.all(kind)
    )
    yield Goal("The report pod and its owners are gone", not left, f"{left or 'none'} left")

    is_there = bool(cluster.get("ReplicaSet", owner))
    owners = dig(cache.obj, "metadata", "ownerReferences", default=[])
    yield all_of(
        "The owner of cache is gone, and it has no other",
        Clause(not is_there, f"ReplicaSet {owner} still exists" if is_there else ""),
        Clause(not owners, f"cache still names {listed(each['name'] for each in owners)}"),
    )
    yield guard(all_of("The same pod cache is running", cache.is_running(), cache.is_original()))
