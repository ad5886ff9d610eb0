from collections.abc import Iterator

from kubelings.checking import (
    ALL_NAMESPACES,
    Clause,
    Controller,
    Goal,
    RiskKind,
    Service,
    Snapshot,
    all_of,
    guard,
    labels_of,
    listed,
    name_of,
    namespace_of,
)

LISTENS_ON = {"shop": 80, "payments": 8080, "stock": 80}


def workloads(cluster: Snapshot) -> list[Controller]:
    return [*map(cluster.deployment, (*LISTENS_ON, "preview")), cluster.statefulset("queue")]


def symptom(cluster: Snapshot) -> bool:
    are_up = all(each.has_ready(1) for each in workloads(cluster))
    found = [len(cluster.service(name).endpoints) for name in ("shop", "payments", "queue")]
    return are_up and found == [3, 1, 1] and bool(cluster.service("stock", "default").obj)


def selects_for_good(cluster: Snapshot, service: Service, app: Controller) -> Clause:
    """It leads to the workload's pods and no others, and will after the next release."""
    selector = service.spec.get("selector", {})
    found = [
        each.name
        for each in workloads(cluster)
        if selector.items() <= (labels_of(each.template) | {"version": "the next"}).items()
    ]
    seen = f"after the next release it would find {listed(found, empty='nothing')}"
    lasts = service.clause(found == [app.name], seen)
    return service.leads_to(app) & service.leads_only_to(app) & lasts


def passes_traffic(cluster: Snapshot, name: str) -> Goal:
    service, app = cluster.service(name), cluster.deployment(name)
    targets = service.targets(80)
    ports = {targets.get(name_of(pod)) for pod in app.pods}
    seen = listed(sorted(f"port {each}" if each else "no port" for each in ports))
    return all_of(
        f"Service {name} passes port 80 to the right pods and port",
        selects_for_good(cluster, service, app),
        service.clause(bool(service.address), "it has no address, so it passes on no traffic"),
        service.clause(bool(service.port(80)), "it does not offer port 80"),
        service.clause(ports == {LISTENS_ON[name]}, f"it leads to {seen} on the pods"),
    )


def names_the_members(cluster: Snapshot) -> Goal:
    service, queue = cluster.service("queue"), cluster.statefulset("queue")
    return all_of(
        "Service queue has no address, and names each member",
        selects_for_good(cluster, service, queue),
        service.clause(service.spec.get("clusterIP") == "None", "it is not headless"),
        service.clause(
            all(each.hostname == each.target for each in service.endpoints),
            "an endpoint has no hostname",
        ),
    )


def is_unchanged(app: Controller) -> Clause:
    kept = app.is_left_alone()
    return guard(Clause(kept.met, "unchanged" if kept else f"{app.name}: {kept.detail}"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    for name in LISTENS_ON:
        yield passes_traffic(cluster, name)
    yield names_the_members(cluster)
    strays = [
        f"{name_of(each)} in namespace {namespace_of(each)}"
        for each in cluster.all("Service", ALL_NAMESPACES)
        if name_of(each) in (*LISTENS_ON, "queue") and namespace_of(each) != cluster.namespace
    ]
    yield Goal("No stray Service is left", not strays, f"found {listed(strays)}")
    kept = map(is_unchanged, workloads(cluster))
    yield all_of("The Deployments and the StatefulSet are left as they were", *kept)
    names = [each.name for each in workloads(cluster)]
    yield cluster.avoids("No workload is ever stopped", RiskKind.DOWNTIME, names=names)
