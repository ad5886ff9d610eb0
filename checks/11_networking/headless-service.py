from collections.abc import Iterator

from kubelings.checking import Clause, Goal, Snapshot, all_of, dig, guard, listed, name_of

MEMBERS = ("db-0", "db-1")


def symptom(cluster: Snapshot) -> bool:
    db = cluster.statefulset("db")
    are_wired = all(cluster.service(name).leads_to(db) for name in ("db", "members"))
    return are_wired and bool(db.has_ready(2))


def check(cluster: Snapshot) -> Iterator[Goal]:
    db = cluster.statefulset("db")
    services = [cluster.service(name_of(each)) for each in cluster.all("Service")]
    headless = [each for each in services if each.spec.get("clusterIP") == "None"]
    seen = listed((each.name for each in headless), empty="none has clusterIP: None")
    yield Goal("There is a headless Service", bool(headless), seen)

    named = [
        (service, endpoint.hostname)
        for service in headless
        for endpoint in service.endpoints
        if endpoint.hostname == endpoint.target and not endpoint.handwritten
    ]
    are_named = set(MEMBERS) <= {hostname for _, hostname in named}
    names = sorted({f"{hostname}.{service.name}" for service, hostname in named})
    seen = listed(names, empty="no endpoint of a headless Service has a hostname")
    useful = [service for service, _ in named]
    yield all_of(
        "Each member has a name of its own, under a Service that leads to no other pod",
        Clause(are_named, seen),
        *(each.leads_only_to(db) for each in useful),
    )

    spare = [each.name for each in services if each.name != "db" and each not in useful]
    seen = f"of no use so far: {listed(spare)}" if spare else "none found"
    yield Goal("No useless Service is left behind", not spare, seen)

    front = cluster.service("db")
    is_same = front.address == dig(front.original, "spec", "clusterIP")
    seen = f"its address is {front.address or 'gone'}"
    kept = front.goal("keeps its address and its pods", is_same, seen)
    yield guard(all_of(kept.text, kept, front.leads_to(db)))
    yield db.is_left_alone()
    yield db.stays_up()
