from collections.abc import Iterator

from kubelings.checking import (
    Controller,
    Goal,
    RiskKind,
    Service,
    Snapshot,
    Workload,
    all_of,
    guard,
    labels_of,
    listed,
)

REPLICAS = {"shop": 2, "mailer": 1, "blog": 1}


def symptom(cluster: Snapshot) -> bool:
    are_up = all(cluster.deployment(name).has_ready(count) for name, count in REPLICAS.items())
    return are_up and bool(cluster.service("shop").slices)


def finds_next_release(service: Service, workload: Workload) -> bool:
    selector = service.spec.get("selector", {})
    labels = labels_of(workload.template) | {"version": "the next"}
    return bool(selector) and selector.items() <= labels.items()


def keeps_its_port(service: Service) -> Goal:
    offered, target = service.keeps_port(80), service.port(80).get("targetPort")
    seen = f"it passes connections to port {target}, where nothing listens"
    return all_of(offered.text, offered, guard(service.clause(target == 80, seen)))


def check(cluster: Snapshot) -> Iterator[Goal]:
    service, shop = cluster.service("shop"), cluster.deployment("shop")
    deployments = [cluster.deployment(name) for name in REPLICAS]
    yield all_of(
        "Service shop leads to every pod of Deployment shop, and to no other pod",
        service.leads_to(shop),
        service.leads_only_to(shop),
    )

    found = [each.name for each in deployments if finds_next_release(service, each)]
    seen = f"it would find the new pods of {listed(found, empty='no Deployment')}"
    yield service.goal("will be right after the next release", found == ["shop"], seen)
    yield keeps_its_port(service)
    yield all_of(
        "The Deployments are left as they were", *map(Controller.is_left_alone, deployments)
    )
    yield cluster.avoids("No Deployment is ever stopped", RiskKind.DOWNTIME, names=REPLICAS)
