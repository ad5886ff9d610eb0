import math
from collections.abc import Iterator

from kubelings.checking import Controller, Goal, Snapshot, all_of, dig, guard, labels_of

REPLICAS = 3


def the_old_release_is_up(cluster: Snapshot) -> bool:
    return bool(cluster.deployment("web").has_ready(REPLICAS))


def symptom(cluster: Snapshot) -> bool:
    return cluster.deployment("web").unschedulable


def may_be_unavailable(web: Controller) -> int:
    """As the Deployment controller works it out."""
    limits = dig(web.obj, "spec", "strategy", "rollingUpdate")
    if not limits:
        return REPLICAS
    surge, unavailable = (
        int(limit[:-1]) * REPLICAS / 100 if isinstance(limit, str) else limit
        for limit in (limits["maxSurge"], limits["maxUnavailable"])
    )
    return math.floor(unavailable) or (0 if surge else 1)


def check(cluster: Snapshot) -> Iterator[Goal]:
    web = cluster.deployment("web")
    env = dig(web.spec, "containers", 0, "env", default=[])
    is_new = {"name": "RELEASE", "value": "v2"} in env
    yield all_of(
        "Deployment web has all 3 pods of v2 ready",
        web.has_ready(REPLICAS),
        web.clause(is_new, "its template is not that of v2"),
    )
    spare = min(may_be_unavailable(web), REPLICAS)
    yield web.goal(
        "would not stall in its next rollout", spare > 0, "it would not" if spare else "it would"
    )
    yield guard(
        web.goal("keeps 2 pods up in a rollout", spare <= 1, f"it keeps {REPLICAS - spare}")
    )
    yield web.was_placed_by_scheduler()
    is_labelled = labels_of(web.template) == labels_of(dig(web.original, "spec", "template"))
    yield all_of(
        "Deployment web keeps its anti-affinity and labels, with no new toleration",
        web.keeps("anti-affinity", "affinity", "podAntiAffinity"),
        guard(web.goal("keeps its labels", is_labelled, "the labels have changed")),
        guard(web.tolerates_only()),
    )
