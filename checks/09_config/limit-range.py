from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, container_of, dig, guard, parse_quantity

REQUEST, PEAK, MAXIMUM = map(parse_quantity, ("256Mi", "400Mi", "512Mi"))


def rules_are_enforced(cluster: Snapshot) -> bool:
    greedy = {"name": "greedy", "image": "busybox:1.37", "resources": {"limits": {"memory": "1Gi"}}}
    pod = {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": "greedy", "namespace": cluster.namespace},
        "spec": {"containers": [greedy]},
    }
    return "maximum memory" in (cluster.refusal_of(pod) or "")


def symptom(cluster: Snapshot) -> bool:
    refused = any(cluster.events(each, "FailedCreate") for each in cluster.all("ReplicaSet"))
    return refused and bool(cluster.pod("plain").is_running())


def check(cluster: Snapshot) -> Iterator[Goal]:
    indexer = cluster.deployment("indexer")
    yield indexer.has_ready(1)

    resources = container_of(indexer.obj, "indexer").get("resources", {})
    limit = dig(resources, "limits", "memory")
    amount = parse_quantity(limit or 0)
    seen = f"its limit is {limit}" if limit else "its template gives no figure"
    yield indexer.goal("is allowed the memory that a rebuild takes", amount >= PEAK, seen)
    yield indexer.goal("asks for no more than the rules allow", amount <= MAXIMUM, seen)

    request = dig(resources, "requests", "memory", default=limit)
    is_kept = parse_quantity(request or 0) == REQUEST
    seen = f"it requests {request or 'none'}"
    yield guard(indexer.goal("still requests 256Mi of memory", is_kept, seen))

    yield cluster.object("LimitRange", "house-rules").is_unchanged("spec")
