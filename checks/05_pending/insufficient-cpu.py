from collections.abc import Iterator

from kubelings.checking import (
    CONTROL_PLANE,
    WORKERS,
    Goal,
    Snapshot,
    all_of,
    for_each,
    general,
    guard,
    pod_requests,
)

REPLICAS = 3
MILLICORES_NEEDED = 200
MILLICORES_AT_START = 1100


def reports_fills_the_workers(cluster: Snapshot) -> bool:
    return bool(cluster.deployment("reports").has_ready(REPLICAS))


def symptom(cluster: Snapshot) -> bool:
    return cluster.pod("api").unschedulable


def check(cluster: Snapshot) -> Iterator[Goal]:
    api, reports = cluster.pod("api"), cluster.deployment("reports")
    # A pod can be resized in place, and then differs from its template.
    least = min(pod_requests(each).get("cpu", 0) for each in (reports.template, *reports.pods))
    seen = f"it requests {least}m"
    yield api.runs_on(*WORKERS).named("Pod api runs on a worker")
    yield api.was_placed_by_scheduler()
    yield api.keeps_requests()
    yield all_of(
        f"Deployment reports requests less CPU, and has all {REPLICAS} pods ready on workers",
        reports.clause(least < MILLICORES_AT_START, seen),
        reports.has_ready(REPLICAS),
        reports.stays_off(CONTROL_PLANE),
    )
    yield guard(reports.goal("requests the CPU that it needs", least >= MILLICORES_NEEDED, seen))
    yield general(
        for_each("Neither gains a toleration", [api, reports], lambda each: each.tolerates_only())
    )
    yield cluster.nodes_keep("taints")
