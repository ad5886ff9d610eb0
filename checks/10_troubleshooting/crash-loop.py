from collections.abc import Iterator

from kubelings.checking import (
    Clause,
    Goal,
    Snapshot,
    all_of,
    container_of,
    guard,
    is_ready,
    restarts_of,
)

AT_WORK = "reading queue new-orders with 4 workers"


def symptom(cluster: Snapshot) -> bool:
    pods = cluster.deployment("orders").pods
    return any(restarts_of(pod, "orders") and not is_ready(pod) for pod in pods)


def check(cluster: Snapshot) -> Iterator[Goal]:
    orders = cluster.deployment("orders")

    # A container with no probe counts as ready for the moment before it crashes.
    logs = [cluster.log(pod, "orders") for pod in orders.pods if is_ready(pod)]
    is_at_work = bool(logs) and all(AT_WORK in log.splitlines() for log in logs)
    seen = f'its log {"has" if is_at_work else "lacks"} the line "{AT_WORK}"'
    yield all_of(
        "Deployment orders is ready, and reads new-orders with four workers",
        orders.has_ready(1),
        orders.clause(is_at_work, seen),
    )

    yield orders.keeps_commands("orders")
    now, before = (
        (config_map.get("data"), container_of(deployment, "orders").get("volumeMounts"))
        for config_map, deployment in (
            (cluster.get("ConfigMap", "orders-program"), orders.obj),
            (cluster.at_start("ConfigMap", "orders-program"), orders.original),
        )
    )
    is_same = guard(Clause(now == before, "unchanged" if now == before else "changed"))
    yield all_of("The program's code is as it was", is_same, orders.keeps("volumes", "volumes"))
