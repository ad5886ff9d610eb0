from collections.abc import Iterator

from kubelings.checking import WORKERS, Goal, Snapshot, dig, labels_of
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
    yield Goal(
        f"One budget keeps {NEEDED} pods of web available",
        is_current and kept >= NEEDED,
        f"it keeps {kept}" if budget else f"{len(budgets)} budgets select them",
    )
    yield Goal("The budget would not block the next drain", spare > 0, f"it allows {spare}")
    yield cluster.nodes_keep("cordons", but=[NODE])
    yield cluster.nodes_keep("taints")
