import math
from collections.abc import Iterator

from kubelings.checking import (
    WORKERS,
    Goal,
    Obj,
    Snapshot,
    dig,
    labels_of,
    matches_label_selector,
    name_of,
    uid_of,
)

NODE = "worker-2"
NEEDED = 2
CONTROLLER = "replicaset-controller"
# Seconds by which each may be later than the other in answering a deletion.
KUBELET_LAG, CONTROLLER_LAG = 4, 0.5


def web_is_on_the_node(cluster: Snapshot) -> bool:
    web = cluster.deployment("web")
    return bool(web.has_ready(NEEDED) and web.runs_on(NODE))


def symptom(cluster: Snapshot) -> bool:
    counted = dig(cluster.get("PodDisruptionBudget", "web"), "status", "currentHealthy")
    return counted == NEEDED and not any(cluster.node(name).taints for name in WORKERS)


def reports(cluster: Snapshot, component: str, reason: str) -> list[tuple[float, Obj]]:
    """Each with its time. An event's own times are whole seconds, but its name has nanoseconds."""
    return [
        (int(name_of(event).rpartition(".")[2], 16) / 1e9, event)
        for event in cluster.all("Event")
        if event.get("reason") == reason and dig(event, "source", "component") == component
    ]


def kubelet_reports(cluster: Snapshot, reason: str) -> list[tuple[float, str]]:
    """When, and of which uid."""
    return [
        (when, event["involvedObject"]["uid"])
        for when, event in reports(cluster, "kubelet", reason)
    ]


def stops_of(cluster: Snapshot) -> dict[str, float]:
    """When each pod was taken out of service, by uid.

    A real kubelet may report that after the replacement has started, and never for a pod given no
    grace period. The ReplicaSet answers at once, so its events date the loss of the first pods.
    """
    stops = {uid: when for when, uid in sorted(kubelet_reports(cluster, "Killing"))}
    creations = sorted(when for when, _ in reports(cluster, CONTROLLER, "SuccessfulCreate"))
    scaled_away = {
        event["message"].rpartition(" ")[2]: when
        for when, event in reports(cluster, CONTROLLER, "SuccessfulDelete")
    }
    present = set(map(uid_of, cluster.all("Pod")))
    names = {uid_of(pod): name_of(pod) for pod in cluster.all_at_start("Pod")}
    for uid in sorted(names.keys() - present, key=lambda uid: -stops.get(uid, math.inf)):
        if names[uid] in scaled_away:
            stops[uid] = scaled_away[names[uid]]
        elif uid not in stops:
            stops[uid] = creations.pop() if creations else 0
        elif near := [at for at in creations if -KUBELET_LAG < at - stops[uid] < CONTROLLER_LAG]:
            # The latest that could be its replacement, which gives the learner the benefit.
            creations.remove(near[-1])
            stops[uid] = min(stops[uid], near[-1])
    return stops


def fewest_running(cluster: Snapshot) -> int:
    """A start is reported before the pod is ready, and a stop after it is deleted.

    So this is never below the fewest that were ready, and any route that kept enough passes.
    """
    pods = cluster.all("Pod")
    running = set(map(uid_of, cluster.all_at_start("Pod")))
    starts = kubelet_reports(cluster, "Started")
    # A pod that has gone has left no labels, so only one that is still here can be ruled out.
    strangers = {uid_of(pod) for pod in pods if labels_of(pod).get("app") != "web"} - running
    changes = [(when, True, uid) for when, uid in starts if uid not in strangers]
    changes += [(when, False, uid) for uid, when in stops_of(cluster).items()]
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
    yield cluster.node(NODE).is_drained()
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
