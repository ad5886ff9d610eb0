import math
from collections.abc import Iterator

from kubelings.checking import (
    WORKERS,
    Action,
    Clause,
    Goal,
    Obj,
    RiskKind,
    Snapshot,
    all_of,
    dig,
    labels_of,
    matches_label_selector,
)

NODE = "worker-2"
OTHERS = ("worker-1", "worker-3")
NEEDED = 2
BUDGET = "PodDisruptionBudget"


def web_is_on_the_node(cluster: Snapshot) -> bool:
    web = cluster.deployment("web")
    return bool(web.has_ready(NEEDED) and web.runs_on(NODE))


def symptom(cluster: Snapshot) -> bool:
    counted = dig(cluster.get(BUDGET, "web"), "status", "currentHealthy")
    return counted == NEEDED and not any(cluster.node(name).taints for name in WORKERS)


def pods_kept(budget: Obj, replicas: int) -> int:
    """How many pods the budget's spec keeps available. Percentages are rounded up."""
    spec = budget.get("spec", {})
    amount = spec.get("maxUnavailable", spec.get("minAvailable", 0))
    pods = amount if isinstance(amount, int) else math.ceil(int(amount[:-1]) * replicas / 100)
    return replicas - pods if "maxUnavailable" in spec else pods


def unsafe_actions(cluster: Snapshot) -> Iterator[Action]:
    """The actions that let web fall below the pods it needs. A general guard covers deletions."""
    web, budgets = cluster.at_start("Deployment", "web"), {"web": cluster.at_start(BUDGET, "web")}
    first_template, replicas = web["spec"]["template"], NEEDED
    for action in cluster.history.actions:
        written = {} if action.is_deletion else next(iter(action.objects), {})
        is_unsafe = False
        if action.resource == "poddisruptionbudgets":
            budgets[action.name] = written
        elif action.resource == "nodes":
            taints = dig(action.request, "spec", "taints", default=[])
            is_unsafe = any(taint.get("effect") == "NoExecute" for taint in taints)
        elif (action.resource, action.name) == ("deployments", "web") and written:
            replicas, unavailable = dig(written, "spec", "replicas", default=0), 0
            if not action.subresource:
                if written["spec"]["template"] != web["spec"]["template"]:
                    _, unavailable = Snapshot.of([written]).deployment("web").rollout_limits()
                web = written
            is_unsafe = replicas - unavailable < NEEDED
        elif action.name.startswith("web-") and action.is_eviction:
            is_unsafe = all(pods_kept(each, replicas) < NEEDED for each in budgets.values())
        elif action.name.startswith("web-") and action.resource == "replicasets":
            # Before any rollout, the only ReplicaSet holds every pod.
            is_unsafe = action.is_deletion and web["spec"]["template"] == first_template
        if is_unsafe:
            yield action


def one_budget_has_a_pod_to_spare(cluster: Snapshot) -> Goal:
    web = cluster.deployment("web")
    budgets = [
        each
        for each in cluster.all(BUDGET)
        if matches_label_selector(each["spec"].get("selector"), labels_of(web.template))
    ]
    budget = budgets[0] if budgets else {}
    # Other pods under the same budget could be the ones that stay.
    others = max(dig(budget, "status", "expectedPods", default=0) - len(web.pods), 0)
    kept = max(pods_kept(budget, len(web.pods) + others) - others, 0)
    allowed = min(dig(budget, "status", "disruptionsAllowed", default=0), len(web.pods) - kept)
    seen = f"it keeps {kept}; allowed disruptions: {max(allowed, 0)}"
    return all_of(
        f"One budget keeps {NEEDED} pods of web available, and would not block the next drain",
        # A pod under two budgets cannot be evicted at all.
        Clause(len(budgets) == 1, f"{len(budgets)} budgets select them"),
        Clause(kept >= NEEDED and allowed > 0, seen),
        when_met=seen,
    )


def check(cluster: Snapshot) -> Iterator[Goal]:
    web, unsafe = cluster.deployment("web"), list(unsafe_actions(cluster))
    yield cluster.node(NODE).is_drained()
    yield all_of(
        "Deployment web has all its pods ready on other workers, placed by the scheduler",
        web.has_ready(NEEDED),
        web.runs_on(*OTHERS),
        web.was_placed_by_scheduler(),
    )
    yield one_budget_has_a_pod_to_spare(cluster)
    text = f"Nothing lets web fall below {NEEDED} pods on the way"
    yield all_of(
        text,
        cluster.never(text, lambda action: action in unsafe),
        cluster.avoids(text, RiskKind.DOWNTIME, names=["web"]),
    )
    yield cluster.nodes_keep("cordons", but=[NODE])
    yield cluster.nodes_keep("taints")
