from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, listed


def symptom(cluster: Snapshot) -> bool:
    return cluster.pod("render").unschedulable and bool(cluster.gpu_node("worker-2").is_tainted())


def check(cluster: Snapshot) -> Iterator[Goal]:
    node, pod = cluster.gpu_node("worker-2"), cluster.pod("render")
    sick = {int(finding.card) for finding in node.findings_at_start()}
    yield node.is_repaired("The cards that fenced worker-2 are repaired", sick)
    yield node.is_in_service()
    yield pod.is_scheduled_on("worker-2")
    # Their codes may differ from the scene's, since the lesson has the learner inject one.
    sound = {fault.card for fault in node.faults_at_start} - sick
    reset = [f"GPU {card}" for card in sorted(sound - {fault.card for fault in node.faults})]
    seen = f"{listed(reset)} needed no repair" if reset else "none has"
    yield Goal("No other card has been reset", not reset, seen, is_guard=True)
    yield pod.keeps_requests_and_tolerates_only(node.vendor.resource)
    yield cluster.gpu_health().keeps_defaults()
    yield cluster.gpu_health().is_intact()
