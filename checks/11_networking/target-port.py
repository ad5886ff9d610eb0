from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot
from kubelings.checking.running import keeps_programs
from kubelings.checking.services import Service
from kubelings.checking.traffic import client_is_there, fetch, is_from


def symptom(cluster: Snapshot) -> bool:
    is_wired = Service(cluster, "orders").leads_to(cluster.deployment("orders"))
    return bool(is_wired) and "refused" in reply_of(cluster)


def reply_of(cluster: Snapshot) -> str:
    """By address, since DNS may remember an earlier Service of this name for a while."""
    service = Service(cluster, "orders")
    if not service.address:
        return "it has no cluster IP"
    if not service.port(80):
        return "it does not offer that port"
    url = f"http://{service.address}"
    return fetch(cluster, cluster.pod("client"), url)[url]


def check(cluster: Snapshot) -> Iterator[Goal]:
    service, orders = Service(cluster, "orders"), cluster.deployment("orders")
    reply = reply_of(cluster)
    yield service.goal("answers on port 80", is_from(reply, orders), reply)
    yield service.leads_to(orders)
    yield orders.has_ready(1)
    yield keeps_programs(orders, "orders")
    yield client_is_there(cluster.pod("client"))
