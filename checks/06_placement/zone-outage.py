from collections.abc import Iterator

from kubelings.checking import WORKERS, Controller, Goal, Snapshot, all_of, dig, guard, labels_of
from kubelings.checking.pod_facts import is_ready
from kubelings.checking.preferences import (
    PREFERRED,
    ZONE,
    favourite_workers,
    replica_on,
    workers_open,
)
from kubelings.checking.priorities import HIGHEST_FOR_USERS, ranks_between
from kubelings.checking.untouched import is_left_alone
from kubelings.engine.scene_builder import SceneBuilder
from kubelings.placement.selectors import matches_label_selector

DARK = "worker-1"
LIVING = ["worker-2", "worker-3"]
REPLICAS = 3


def cut_the_power(stage: SceneBuilder) -> None:
    stage.cluster.backend.stop_node(DARK)
    stage.wait(
        lambda cluster: cluster.node(DARK).has_taint("node.kubernetes.io/unreachable:NoSchedule"),
        f"{DARK} to be missed",
    )


def symptom(cluster: Snapshot) -> bool:
    web = cluster.deployment("web")
    return bool(
        web.is_stuck
        and sum(map(is_ready, web.pods)) == len(LIVING)
        and cluster.deployment("checkout").is_stuck
        and cluster.deployment("batch").has_ready(2)
    )


def has_a_spreading_rule(web: Controller) -> bool:
    """Hard or soft, so long as it counts its own pods by zone and can make a difference."""
    rules = [
        each
        for each in web.spec.get("topologySpreadConstraints", [])
        if each["maxSkew"] < REPLICAS or each["whenUnsatisfiable"] == "ScheduleAnyway"
    ]
    wishes = dig(web.spec, "affinity", "podAntiAffinity", PREFERRED, default=[])
    rules += [wish["podAffinityTerm"] for wish in wishes]
    labels = labels_of(replica_on(web))
    return any(
        each["topologyKey"] == ZONE and matches_label_selector(each.get("labelSelector"), labels)
        for each in rules
    )


def may_use_every_zone(cluster: Snapshot, app: Controller) -> Goal:
    is_free = workers_open(cluster, app) == list(WORKERS)
    return app.goal("may use every zone", is_free, "it may" if is_free else "a zone is ruled out")


def check(cluster: Snapshot) -> Iterator[Goal]:
    web, checkout = cluster.deployment("web"), cluster.deployment("checkout")
    yield all_of(
        "Deployment web has 3 pods ready, placed by the scheduler",
        web.has_ready(REPLICAS),
        web.was_placed_by_scheduler(),
    )
    yield all_of(
        "Deployment web is spread over the zones by a rule, and may use all three",
        web.goal("is in each living zone", set(LIVING) <= set(web.nodes)),
        web.goal("has a rule", has_a_spreading_rule(web), "no rule of its own spreads it by zone"),
        may_use_every_zone(cluster, web),
    )
    favours = favourite_workers(cluster, checkout) == [DARK]
    yield all_of(
        "Deployment checkout is ready, placed by the scheduler",
        checkout.has_ready(1),
        checkout.was_placed_by_scheduler(),
    )
    yield all_of(
        "Deployment checkout may use any zone, but favours zone-a",
        may_use_every_zone(cluster, checkout),
        checkout.goal("favours zone-a", favours, "zone-a is not its first choice"),
    )
    batch = cluster.deployment("batch")
    low = max((dig(pod, "spec", "priority", default=0) for pod in batch.pods), default=0)
    yield ranks_between(checkout, "can displace batch", low, HIGHEST_FOR_USERS + 1)
    yield all_of(
        "Requests, tolerations and Deployment batch are as they were",
        is_left_alone(batch),
        *(app.keeps_requests() for app in (web, checkout)),
        *(guard(app.tolerates_only()) for app in (web, checkout)),
    )
    is_dark = not cluster.node(DARK).is_ready()
    yield all_of(
        f"The nodes are as they were, and {DARK} is still down",
        cluster.nodes_keep("labels", "taints", "cordons"),
        guard(Goal("It is down", is_dark, f"{DARK} is Ready")),
    )
