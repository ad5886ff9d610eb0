from collections.abc import Iterator

from kubelings.checking import (
    Goal,
    RiskKind,
    Service,
    Snapshot,
    Workload,
    all_of,
    guard,
    listed,
    name_of,
)


def symptom(cluster: Snapshot) -> bool:
    service = cluster.service("api")
    editions = map(cluster.deployment, ("api-old", "api-new"))
    return all(each.has_ready(1) and service.leads_to(each) for each in editions)


def reaches(service: Service, edition: Workload, port: int) -> Goal:
    claim = f"leads to {edition.name} on port {port}"
    if not (is_selected := service.leads_to(edition)):
        return service.goal(claim, False, is_selected.detail)
    if not service.address:
        return service.goal(claim, False, "it has no address, so it passes on no traffic")
    targets = service.targets(80)
    ports = {targets.get(name_of(pod)) for pod in edition.pods}
    seen = listed(sorted(f"port {each}" if each else "no port" for each in ports))
    return service.goal(claim, ports == {port}, f"it leads to {seen} there")


def check(cluster: Snapshot) -> Iterator[Goal]:
    service = cluster.service("api")
    old, new = cluster.deployment("api-old"), cluster.deployment("api-new")
    reaches_new = reaches(service, new, 8080)
    yield all_of(reaches_new.text, reaches_new, new.has_ready(1))
    yield guard(reaches(service, old, 80))
    yield service.keeps_port(80)
    yield new.keeps_commands("api")
    yield old.is_left_alone()
    yield cluster.avoids("Deployment api-old is never stopped", RiskKind.DOWNTIME, names=[old.name])
