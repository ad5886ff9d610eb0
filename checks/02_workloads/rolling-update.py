from collections.abc import Iterator

from kubelings.checking import Controller, Goal, Snapshot, all_of, dig

REPLICAS = 3
_POD_COUNT_CHANGES = {"SuccessfulCreate": 1, "SuccessfulDelete": -1}


def web_is_up(cluster: Snapshot) -> bool:
    return bool(cluster.deployment("web").has_ready(REPLICAS))


def symptom(cluster: Snapshot) -> bool:
    web = cluster.deployment("web")
    return web_is_up(cluster) and bool(web.runs_with("web", "RELEASE", "v2"))


def fewest_pods_in_last_rollout(cluster: Snapshot, deployment: Controller) -> int:
    """Counts back from now through its ReplicaSets' events, to the last pod of an older one."""
    current = {dig(pod, "metadata", "ownerReferences", 0, "name") for pod in deployment.pods}
    events = [
        event
        for event in cluster.all("Event", deployment.namespace)
        if event.get("reason") in _POD_COUNT_CHANGES
        and dig(event, "involvedObject", "kind") == "ReplicaSet"
        and event["involvedObject"]["name"].rpartition("-")[0] == deployment.name
    ]
    # Their times are whole seconds, but one controller stores them all, in order.
    events.sort(key=lambda event: int(event["metadata"]["resourceVersion"]), reverse=True)
    count = fewest = len(deployment.pods)
    for event in events:
        change = _POD_COUNT_CHANGES[event["reason"]]
        if change > 0 and event["involvedObject"]["name"] not in current:
            break
        count -= change
        fewest = min(fewest, count)
    return max(fewest, 0)


def check(cluster: Snapshot) -> Iterator[Goal]:
    web = cluster.deployment("web")
    wanted = dig(web.obj, "spec", "replicas")
    yield all_of(
        f"Deployment web runs only RELEASE=v3, with exactly {REPLICAS} pods ready",
        web.runs_with("web", "RELEASE", "v3"),
        web.clause(wanted == REPLICAS, f"it wants {wanted}"),
        web.has_ready(REPLICAS),
    )

    surge, unavailable = web.rollout_limits()
    seen = f"it allows {unavailable} missing and {surge} extra"
    claim = "lets a rollout lose no pod, and add only one"
    yield web.goal(claim, (surge, unavailable) == (1, 0), seen)

    is_over = bool(web.has_ready(1))
    fewest = fewest_pods_in_last_rollout(cluster, web)
    seen = f"the fewest was {fewest}" if is_over else "the rollout is not over"
    claim = f"never fell below {REPLICAS} pods in its latest rollout"
    yield web.goal(claim, is_over and fewest >= REPLICAS, seen)
    yield web.keeps_commands("web")
