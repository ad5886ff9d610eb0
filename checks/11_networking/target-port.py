from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of


def symptom(cluster: Snapshot) -> bool:
    is_wired = cluster.service("orders").leads_to(cluster.deployment("orders"))
    return bool(is_wired) and "refused" in reply_of(cluster)


def reply_of(cluster: Snapshot) -> str:
    """By address, since DNS may remember an earlier Service of this name for a while."""
    service = cluster.service("orders")
    if not service.address:
        return "it has no cluster IP"
    if not service.port(80):
        return "it does not offer that port"
    url = f"http://{service.address}"
    return cluster.pod("client").fetch(url)[url]


def check(cluster: Snapshot) -> Iterator[Goal]:
    service, orders = cluster.service("orders"), cluster.deployment("orders")
    reply = reply_of(cluster)
    yield all_of(
        "Service orders answers on port 80, from the ready pods of Deployment orders",
        service.clause(orders.is_named_in(reply).met, reply),
        service.leads_to(orders),
        orders.has_ready(1),
    )
    yield orders.keeps_commands("orders")
    yield cluster.pod("client").is_left_running()
