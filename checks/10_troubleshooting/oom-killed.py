from collections.abc import Iterator

from kubelings.checking import (
    Goal,
    Snapshot,
    all_of,
    container_of,
    container_status_of,
    dig,
    guard,
    is_ready,
    parse_quantity,
)

INDEX = parse_quantity("80Mi")
CEILING = parse_quantity("256Mi")


def symptom(cluster: Snapshot) -> bool:
    return any(
        dig(container_status_of(pod, "search"), state, "terminated", "exitCode") == 137
        for pod in cluster.deployment("search").pods
        for state in ("state", "lastState")
    )


def check(cluster: Snapshot) -> Iterator[Goal]:
    search = cluster.deployment("search")

    # A container with no probe counts as ready while it is still loading.
    logs = [cluster.log(pod, "search") for pod in search.pods if is_ready(pod)]
    is_loaded = bool(logs) and all("ready to search" in log for log in logs)
    yield all_of(
        "Deployment search is ready, and has loaded the whole index",
        search.has_ready(1),
        search.clause(is_loaded, 'its log lacks the line "ready to search"'),
    )

    # Either may be set for the whole pod instead, and a missing request is the limit.
    holders = (container_of(search.obj, "search"), search.spec)
    requests, limits = (
        [amount for each in holders if (amount := dig(each, "resources", side, "memory"))]
        for side in ("requests", "limits")
    )
    request = max(requests or limits[:1], key=parse_quantity, default="0")
    is_enough = parse_quantity(request) >= INDEX
    yield search.goal("requests enough memory for the index", is_enough, f"it requests {request}")
    is_limited = any(0 < parse_quantity(limit) <= CEILING for limit in limits)
    seen = f"its limit is {limits[0]}" if limits else "it has no limit"
    yield guard(search.goal("has a memory limit of at most 256Mi", is_limited, seen))
    yield search.keeps_commands("search")
