from collections.abc import Iterator

from kubelings.checking import WORKERS, Goal, Snapshot, dig, guard, listed

NODE_PORT = 30080
INSIDE = "inside"


def symptom(cluster: Snapshot) -> bool:
    tickets, heard = cluster.deployment("tickets"), replies(cluster)
    is_refused = all("refused" in heard.get(node, "") for node in WORKERS)
    return is_refused and tickets.is_named_in(heard.get(INSIDE, "")).met


def replies(cluster: Snapshot) -> dict[str, str]:
    """From each worker's node port, and from the Service's own address."""
    urls = {
        node: f"http://{each['address']}:{NODE_PORT}"
        for node in WORKERS
        for each in dig(cluster.get("Node", node), "status", "addresses", default=[])
        if each["type"] == "InternalIP"
    }
    service = cluster.service("tickets")
    if service.address and service.port(80):
        urls[INSIDE] = f"http://{service.address}"
    pages = cluster.pod("client").fetch(*urls.values())
    return {place: pages[url] for place, url in urls.items()}


def check(cluster: Snapshot) -> Iterator[Goal]:
    service, tickets = cluster.service("tickets"), cluster.deployment("tickets")
    taken = [port["nodePort"] for port in service.spec.get("ports", []) if "nodePort" in port]
    seen = f"its node ports: {listed(map(str, taken))}"
    yield service.goal(f"has port {NODE_PORT} on the nodes", NODE_PORT in taken, seen)

    heard = replies(cluster)
    # Pods are excused from this policy, so the client would get through where an outsider cannot.
    is_local = service.spec.get("externalTrafficPolicy") == "Local"
    silent = [
        node
        for node in WORKERS
        if not tickets.is_named_in(heard.get(node, "")).met
        or (is_local and node not in tickets.nodes)
    ]
    missing = f"an outside caller gets no page from {listed(silent, 'or')}"
    seen = missing if silent else "each worker gave the page"
    yield service.goal("answers on that port of every worker", not silent, seen)

    inside = heard.get(INSIDE, "it does not offer that port")
    is_answered = tickets.is_named_in(inside).met
    yield guard(service.goal("still answers on port 80 inside", is_answered, inside))
    yield tickets.is_left_alone()
    yield cluster.pod("client").is_left_running()
