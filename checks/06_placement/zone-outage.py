from collections.abc import Iterator

from kubelings.checking import (
    WORKERS,
    Clause,
    Controller,
    Goal,
    Scene,
    Snapshot,
    all_of,
    dig,
    guard,
    is_ready,
    labels_of,
    matches_label_selector,
)

DARK = "worker-1"
LIVING = ["worker-2", "worker-3"]
REPLICAS = 3
ZONE = "topology.kubernetes.io/zone"
PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"
HIGHEST_FOR_USERS = 1_000_000_000


def cut_the_power(scene: Scene) -> None:
    scene.stop_node(DARK)
    scene.wait(
        lambda cluster: cluster.node(DARK).has_taint("node.kubernetes.io/unreachable:NoSchedule"),
        f"{DARK} to be missed",
    )


def symptom(cluster: Snapshot) -> bool:
    web = cluster.deployment("web")
    return bool(
        web.unschedulable
        and sum(map(is_ready, web.pods)) == len(LIVING)
        and cluster.deployment("checkout").unschedulable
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
    labels = labels_of(web.replica_on())
    return any(
        each["topologyKey"] == ZONE and matches_label_selector(each.get("labelSelector"), labels)
        for each in rules
    )


def may_use_every_zone(cluster: Snapshot, app: Controller) -> Goal:
    is_free = app.eligible_workers() == list(WORKERS)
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
        web.clause(set(LIVING) <= set(web.nodes)),
        web.clause(has_a_spreading_rule(web), "no rule of its own spreads it by zone"),
        may_use_every_zone(cluster, web),
    )
    favours = checkout.preferred_workers() == [DARK]
    yield all_of(
        "Deployment checkout is ready, placed by the scheduler",
        checkout.has_ready(1),
        checkout.was_placed_by_scheduler(),
    )
    yield all_of(
        "Deployment checkout may use any zone, but favours zone-a",
        may_use_every_zone(cluster, checkout),
        checkout.clause(favours, "zone-a is not its first choice"),
    )
    batch = cluster.deployment("batch")
    low = max((dig(pod, "spec", "priority", default=0) for pod in batch.pods), default=0)
    yield checkout.has_priority_between("can displace batch", low, HIGHEST_FOR_USERS + 1)
    yield all_of(
        "Requests, tolerations and Deployment batch are as they were",
        batch.is_left_alone(),
        *(app.keeps_requests() for app in (web, checkout)),
        *(guard(app.tolerates_only()) for app in (web, checkout)),
    )
    is_dark = not cluster.node(DARK).is_ready()
    yield all_of(
        f"The nodes are as they were, and {DARK} is still down",
        cluster.nodes_keep("labels", "taints", "cordons"),
        guard(Clause(is_dark, f"{DARK} is Ready")),
    )
