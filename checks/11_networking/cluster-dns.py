import re
from collections.abc import Iterator

from kubelings.checking import Goal, Setting, Snapshot, all_of, dig, guard, is_ready, name_of

THEIRS = "warehouse"
# With dashes, it is a name that only spells out a pod's address.
IP_ADDRESS = re.compile(r"\d+([.-]\d+){3}")


def symptom(cluster: Snapshot) -> bool:
    stock = cluster.deployment("stock", THEIRS)
    is_up = stock.has_ready(1) and cluster.service("stock", THEIRS).leads_to(stock)
    return bool(is_up) and "bad address" in newest_line(cluster)


def newest_line(cluster: Snapshot) -> str:
    ready = list(filter(is_ready, cluster.deployment("shop").pods))
    if not ready:
        return "no pod is ready"
    pod = max(ready, key=lambda each: each["metadata"]["creationTimestamp"])
    ran = cluster.kubectl("logs", "-n", cluster.namespace, name_of(pod), "-c", "shop", "--tail=1")
    return ran.output or "nothing in its log yet"


def uses_dns(cluster: Snapshot) -> Goal:
    shop = cluster.deployment("shop")
    variables = shop.environment("shop")
    url = variables.get("STOCK_URL", Setting("")).value
    relays = [
        each
        for service in cluster.all("Service")
        for each in cluster.service(name_of(service)).endpoints
        if each.handwritten
    ]
    problem = ""
    if IP_ADDRESS.search(url):
        problem = f"{url} holds an IP address"
    elif shop.spec.get("hostAliases"):
        problem = "hostAliases ties a name to an IP address"
    elif relays:
        problem = "endpoints written by hand tie a name to an IP address"
    return shop.goal("relies on no fixed IP address", not problem, problem or url or "no URL")


def check(cluster: Snapshot) -> Iterator[Goal]:
    shop, stock = cluster.deployment("shop"), cluster.deployment("stock", THEIRS)
    line = newest_line(cluster)
    yield all_of(
        "Deployment shop is ready, and gets answers from the stock team's pod",
        shop.clause(stock.is_named_in(line).met, line),
        shop.has_ready(1),
    )
    yield guard(uses_dns(cluster))
    yield shop.keeps_commands("shop")

    service = cluster.service("stock", THEIRS)
    is_same = service.spec == dig(service.original, "spec")
    kept = guard(service.goal("is unchanged", is_same, "unchanged" if is_same else "changed"))
    yield all_of("The stock team's objects are left as they were", kept, stock.is_left_alone())
