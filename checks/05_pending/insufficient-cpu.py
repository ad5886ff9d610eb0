from collections.abc import Iterator

from kubelings.checking import CONTROL_PLANE, WORKERS, Goal, Snapshot, all_of, guard, pod_requests

REPLICAS = 3
MILLICORES_NEEDED = 200


def reports_fills_the_workers(cluster: Snapshot) -> bool:
    return bool(cluster.deployment("reports").has_ready(REPLICAS))


def symptom(cluster: Snapshot) -> bool:
    return cluster.pod("api").unschedulable


def check(cluster: Snapshot) -> Iterator[Goal]:
    api, reports = cluster.pod("api"), cluster.deployment("reports")
    asked = pod_requests(reports.template).get("cpu", 0)
    yield api.runs_on(*WORKERS).named("Pod api runs on a worker")
    yield api.was_placed_by_scheduler()
    yield api.keeps_requests()
    yield all_of(
        f"Deployment reports has all {REPLICAS} pods ready, on workers",
        reports.has_ready(REPLICAS),
        reports.stays_off(CONTROL_PLANE),
    )
    is_enough = asked >= MILLICORES_NEEDED
    yield guard(reports.goal("requests the CPU that it needs", is_enough, f"it asks for {asked}m"))
    yield cluster.nodes_keep("taints")
