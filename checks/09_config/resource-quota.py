from collections.abc import Iterator

from kubelings.checking import (
    Action,
    Clause,
    Goal,
    Obj,
    Snapshot,
    all_of,
    dig,
    guard,
    is_finished,
    is_terminating,
    pod_requests,
    uid_of,
)

MEBIBYTE = 2**20
NEEDS = {"cpu": 200, "memory": 128 * MEBIBYTE}
QUOTA = {"cpu": 800, "memory": 512 * MEBIBYTE}


def quota_is_enforced(cluster: Snapshot) -> bool:
    """Not until the quota controller has counted what is in use."""
    return bool(dig(cluster.get("ResourceQuota", "budget"), "status", "used"))


def symptom(cluster: Snapshot) -> bool:
    refused = any(cluster.events(each, "FailedCreate") for each in cluster.all("ReplicaSet"))
    return refused and bool(cluster.deployment("search").has_ready(1))


def in_words(amounts: dict[str, int]) -> str:
    return f"{amounts['cpu']}m of CPU and {amounts['memory'] // MEBIBYTE}Mi of memory"


def changes_spec(action: Action, quota: Obj) -> bool:
    return any(
        uid_of(obj) == uid_of(quota) and obj["spec"] != quota["spec"] for obj in action.objects
    )


def check(cluster: Snapshot) -> Iterator[Goal]:
    api, search = cluster.deployment("api"), cluster.deployment("search")

    requests = [pod_requests(pod) for pod in api.pods]
    least = {name: min((each.get(name, 0) for each in requests), default=0) for name in NEEDS}
    is_enough = all(least[name] >= need for name, need in NEEDS.items())
    yield api.goal("requests what each pod needs", is_enough, in_words(least) if requests else "")

    # A quota that was raised and then put back does not evict what slipped in meanwhile.
    live = [pod for pod in cluster.all("Pod") if not is_finished(pod) and not is_terminating(pod)]
    total = {name: sum(pod_requests(pod).get(name, 0) for pod in live) for name in QUOTA}
    is_within = all(total[name] <= most for name, most in QUOTA.items())
    yield all_of(
        "Deployment api has all 2 pods ready, within the quota",
        api.has_ready(2),
        Clause(is_within, f"the namespace requests {in_words(total)}"),
    )

    quota = cluster.object("ResourceQuota", "budget")
    unchanged = quota.is_unchanged("spec")
    edits = cluster.never(unchanged.text, lambda action: changes_spec(action, quota.original))
    yield all_of(unchanged.text, unchanged, edits)
    kept = search.is_left_alone()
    yield guard(all_of(kept.text, kept, search.has_ready(1)))
    yield search.stays_up()
