from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, guard


def symptom(cluster: Snapshot) -> bool:
    return cluster.pod("render").unschedulable and bool(cluster.gpu_node("worker-2").is_tainted())


def check(cluster: Snapshot) -> Iterator[Goal]:
    node, pod = cluster.gpu_node("worker-2"), cluster.pod("render")
    [old_error] = node.findings_at_start()
    yield node.is_in_service()
    yield pod.is_scheduled_on("worker-2")
    others = cluster.gpu_health().tracks_defaults(
        "Every other metric is still tracked, the team's own included",
        plus=cluster.gpu_health().additional_at_start,
        but=[old_error.metric],
    )
    yield guard(others)
    yield node.keeps_faults("worker-2 keeps the cards that it had")
    yield pod.keeps_requests_and_tolerates_only(node.vendor.resource)
    yield cluster.gpu_health().is_intact()
