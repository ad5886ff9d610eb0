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
    general,
    guard,
    is_ready,
    labels_of,
    listed,
    matches_label_selector,
)

DOWN = "worker-1"
SURVIVORS = ["worker-2", "worker-3"]
REPLICAS = 3
ZONE = "topology.kubernetes.io/zone"
PREFERRED = "preferredDuringSchedulingIgnoredDuringExecution"
HIGHEST_FOR_USERS = 1_000_000_000


def cut_the_power(scene: Scene) -> None:
    scene.stop_node(DOWN)
    scene.wait(
        lambda cluster: cluster.node(DOWN).has_taint("node.kubernetes.io/unreachable:NoSchedule"),
        f"{DOWN} to be tainted as unreachable",
    )


def symptom(cluster: Snapshot) -> bool:
    web = cluster.deployment("web")
    return bool(
        web.unschedulable
        and sum(map(is_ready, web.pods)) == len(SURVIVORS)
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
    preferences = dig(web.spec, "affinity", "podAntiAffinity", PREFERRED, default=[])
    rules += [each["podAffinityTerm"] for each in preferences]
    labels = labels_of(web.replica_on())
    return any(
        each["topologyKey"] == ZONE and matches_label_selector(each.get("labelSelector"), labels)
        for each in rules
    )


def may_use_every_zone(app: Controller) -> Clause:
    eligible = app.eligible_workers()
    return app.clause(eligible == list(WORKERS), f"its rules allow {listed(eligible)}")


def check(cluster: Snapshot) -> Iterator[Goal]:
    web, checkout = cluster.deployment("web"), cluster.deployment("checkout")
    yield all_of(
        "Deployment web has 3 pods ready, spread over the zones by a rule that allows all three",
        web.has_ready(REPLICAS),
        web.was_placed_by_scheduler(),
        web.clause(set(SURVIVORS) <= set(web.nodes)),
        web.clause(has_a_spreading_rule(web), "no rule of its own spreads it by zone"),
        may_use_every_zone(web),
    )
    favours = checkout.preferred_workers() == [DOWN]
    yield all_of(
        "Deployment checkout is ready, placed by the scheduler",
        checkout.has_ready(1),
        checkout.was_placed_by_scheduler(),
    )
    yield all_of(
        "Deployment checkout may use any zone, but favours zone-a",
        may_use_every_zone(checkout),
        checkout.clause(favours, "zone-a is not its first choice"),
    )
    batch = cluster.deployment("batch")
    low = max((dig(pod, "spec", "priority", default=0) for pod in batch.pods), default=0)
    yield checkout.has_priority_between("can preempt batch", low, HIGHEST_FOR_USERS + 1)
    yield all_of(
        "Requests, tolerations and Deployment batch are as they were",
        batch.is_left_alone(),
        *(app.keeps_requests() for app in (web, checkout)),
        *(guard(app.tolerates_only()) for app in (web, checkout)),
    )
    yield general(batch.stays_up())
    is_down = not cluster.node(DOWN).is_ready()
    yield all_of(
        f"The nodes are as they were, and {DOWN} is still down",
        cluster.nodes_keep("labels", "taints", "cordons"),
        guard(Clause(is_down, f"{DOWN} is Ready")),
    )
