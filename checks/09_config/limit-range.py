from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, container_of, dig, guard, parse_quantity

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
    seen = f"its limit is {limit}" if limit else "its template sets no limit"
    claim = "has a memory limit that allows a rebuild, and that the LimitRange allows"
    yield indexer.goal(claim, PEAK <= amount <= MAXIMUM, seen)

    request = dig(resources, "requests", "memory", default=limit)
    is_kept = parse_quantity(request or 0) == REQUEST
    seen = f"it requests {request or 'none'}"
    yield guard(indexer.goal("still requests 256Mi of memory", is_kept, seen))

    rules = cluster.object("LimitRange", "house-rules")
    kept = rules.is_unchanged("spec")
    never_edited = cluster.never(
        kept.text,
        lambda action: (
            (action.resource, action.name) == ("limitranges", rules.name)
            and any(each["spec"] != rules.original["spec"] for each in action.objects)
        ),
    )
    yield all_of(kept.text, kept, never_edited)
