from collections.abc import Iterator

from kubelings.checking import WORKERS, Goal, Snapshot, dig, labels_of, name_of, uid_of
from kubelings.checking.maintenance import is_drained
from kubelings.placement.selectors import matches_label_selector

NODE = "worker-2"
NEEDED = 2


def web_is_on_the_node(cluster: Snapshot) -> bool:
    web = cluster.deployment("web")
    return bool(web.has_ready(NEEDED) and web.runs_on(NODE))


def symptom(cluster: Snapshot) -> bool:
    counted = dig(cluster.get("PodDisruptionBudget", "web"), "status", "currentHealthy")
    return counted == NEEDED and not any(cluster.node(name).taints for name in WORKERS)


def reports(cluster: Snapshot, component: str, reason: str) -> list[tuple[int, str]]:
    """When, and of which uid. An event's times are whole seconds, but its name has nanoseconds."""
    return sorted(
        (int(name_of(event).rpartition(".")[2], 16), event["involvedObject"]["uid"])
        for event in cluster.all("Event")
        if event.get("reason") == reason and dig(event, "source", "component") == component
    )


def fewest_running(cluster: Snapshot) -> int:
    """A start is reported before the pod is ready, and a stop after it is deleted.

    So this is never below the fewest that were ready, and any route that kept enough passes.
    """
    pods = cluster.all("Pod")
    running = set(map(uid_of, cluster.all_at_start("Pod")))
    starts, stops = (reports(cluster, "kubelet", reason) for reason in ("Started", "Killing"))
    # A pod given no grace period may go unreported. It was gone before it was replaced.
    creations = reports(cluster, "replicaset-controller", "SuccessfulCreate")
    for uid in running - set(map(uid_of, pods)) - {uid for _, uid in stops}:
        stops.append((creations.pop()[0] if creations else 0, uid))
    # A pod that has gone has left no labels, so only one that is still here can be ruled out.
    strangers = {uid_of(pod) for pod in pods if labels_of(pod).get("app") != "web"} - running
    changes = [(when, True, uid) for when, uid in starts if uid not in strangers]
    changes += [(when, False, uid) for when, uid in stops]
    fewest = len(running)
    for _, has_started, uid in sorted(changes):
        running = running | {uid} if has_started else running - {uid}
        fewest = min(fewest, len(running))
    return fewest


def check(cluster: Snapshot) -> Iterator[Goal]:
    web = cluster.deployment("web")
    budgets = [
        each
        for each in cluster.all("PodDisruptionBudget")
        if matches_label_selector(each["spec"].get("selector"), labels_of(web.template))
    ]
    # A pod under two budgets cannot be evicted at all.
    budget = budgets[0] if len(budgets) == 1 else {}
    status = budget.get("status", {})
    is_current = status.get("observedGeneration") == dig(budget, "metadata", "generation")
    # Other pods under the same budget could be the ones that stay.
    others = max(status.get("expectedPods", 0) - len(web.pods), 0)
    kept = max(status.get("desiredHealthy", 0) - others, 0)
    spare = status.get("disruptionsAllowed", 0)
    yield is_drained(cluster, NODE)
    yield web.has_ready(NEEDED).named("Deployment web has all its pods ready")
    yield web.was_placed_by_scheduler()
    # Not a guard, whose advice would be to undo it.
    fewest = fewest_running(cluster)
    yield Goal(
        f"Deployment web has never had fewer than {NEEDED} pods running",
        fewest >= NEEDED,
        "it has not" if fewest >= NEEDED else f"it fell to {fewest}; run `kubelings reset`",
    )
    yield Goal(
        f"One budget keeps {NEEDED} pods of web available",
        is_current and kept >= NEEDED,
        f"it keeps {kept}" if budget else f"{len(budgets)} budgets select them",
    )
    yield Goal("The budget would not block the next drain", spare > 0, f"it allows {spare}")
    yield cluster.nodes_keep("cordons", but=[NODE])
    yield cluster.nodes_keep("taints")
