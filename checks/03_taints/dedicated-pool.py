from collections.abc import Iterator

from kubelings.checking import WORKERS, Goal, RiskKind, Snapshot, all_of, for_each, guard

POOL = ("worker-2", "worker-3")
LABEL = "pool=payments"
TAINT = "pool=payments:NoSchedule"
REPLICAS = 2


def web_is_in_the_pool(cluster: Snapshot) -> bool:
    web = cluster.deployment("web")
    return bool(web.has_ready(REPLICAS) and web.runs_on("worker-2"))


def payments_is_outside(cluster: Snapshot) -> bool:
    payments = cluster.deployment("payments")
    return bool(payments.has_ready(REPLICAS) and payments.runs_on("worker-1"))


def symptom(cluster: Snapshot) -> bool:
    are_uncordoned = all(set(n.taints) == n.custom_taints for n in map(cluster.node, WORKERS))
    return are_uncordoned and web_is_in_the_pool(cluster) and payments_is_outside(cluster)


def check(cluster: Snapshot) -> Iterator[Goal]:
    payments, web = cluster.deployment("payments"), cluster.deployment("web")
    yield for_each(
        "Both pool nodes are labelled and tainted as promised",
        [cluster.node(name) for name in POOL],
        lambda node: node.has_label(LABEL) & node.has_only_taints(TAINT),
    )
    yield all_of(
        "Deployment payments can use either pool node, and no other",
        payments.fits_on(*POOL),
        payments.fits_only_on(*POOL),
    )
    yield guard(payments.tolerates_only("pool"))
    yield all_of(
        "Deployment payments has 2 pods ready in the pool, placed by the scheduler",
        payments.runs_on(*POOL),
        payments.has_ready(REPLICAS),
        payments.was_placed_by_scheduler(),
    )
    yield all_of(
        "Deployment web is out of the pool, and the taint keeps it out",
        web.stays_off(*POOL),
        web.tolerates_only(),
    )
    yield all_of(
        "Deployment web has 2 pods ready outside the pool, placed by the scheduler",
        web.runs_on("worker-1"),
        web.has_ready(REPLICAS),
        web.was_placed_by_scheduler(),
    )
    yield cluster.avoids(
        "Neither Deployment is deleted or scaled to 0", RiskKind.DOWNTIME, names=["payments", "web"]
    )
    yield all_of(
        "The other nodes are as they were, and no node is cordoned",
        cluster.nodes_keep("taints", "labels", but=POOL),
        cluster.nodes_keep("cordons"),
    )
