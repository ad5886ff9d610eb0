from collections.abc import Iterator

from kubelings.checking import (
    WORKERS,
    Goal,
    RiskKind,
    Snapshot,
    all_of,
    are_undisturbed,
    for_each,
    guard,
)

CORDONED = "worker-2"
FEASIBLE = "worker-3"  # The one node that passes the filters for payroll.
REPLICAS = 2


def symptom(cluster: Snapshot) -> bool:
    return bool(
        cluster.pod("database").is_running()
        and cluster.pod("payroll").obj
        and cluster.deployment("api").has_ready(REPLICAS)
        and len(cluster.deployment("mailer").pods) == REPLICAS
    )


def check(cluster: Snapshot) -> Iterator[Goal]:
    deployments = [cluster.deployment(name) for name in ("api", "mailer")]
    for each in deployments:
        spec = each.spec
        is_served = spec.get("schedulerName") == "default-scheduler" and not spec.get("nodeName")
        yield all_of(
            f"Deployment {each.name} has 2 pods ready, placed by the scheduler, off {CORDONED}",
            each.has_ready(REPLICAS),
            each.stays_off(CORDONED),
            each.clause(is_served, "the scheduler would not look at its future pods"),
            each.was_placed_by_scheduler(),
        )
    yield for_each(
        "Both are free to use any schedulable worker, and tolerate nothing extra",
        deployments,
        lambda each: guard(each.tolerates_only() & each.fits_on(*WORKERS)),
    )
    yield cluster.avoids(
        "Deployment api is never deleted or scaled to 0", RiskKind.DOWNTIME, names=["api"]
    )
    payroll = cluster.pod("payroll")
    yield payroll.is_running()
    yield guard(
        payroll.goal("is on no node that the filters rule out", payroll.node in ("", FEASIBLE))
    )
    yield payroll.is_original()
    yield are_undisturbed(cluster.pod("database"))
    yield cluster.nodes_keep("taints", "labels", "cordons")
