from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, listed


def symptom(cluster: Snapshot) -> bool:
    return cluster.pod("render").unschedulable and bool(cluster.gpu_node("worker-2").is_tainted())


def cards_ever_cleared(cluster: Snapshot) -> set[int]:
    """The cards that show no fault now, or showed none after a repair."""
    node = cluster.at_start("Node", "worker-2")
    repairs = [each for each in cluster.history.actions if each.kubelings_command == "gpu heal"]
    states = [cluster, *(Snapshot.of([node, *each.objects]) for each in repairs if each.objects)]
    return {
        card
        for gpus in (state.gpu_node("worker-2") for state in states)
        for card in gpus.cards - {fault.card for fault in gpus.faults}
    }


def check(cluster: Snapshot) -> Iterator[Goal]:
    node, pod = cluster.gpu_node("worker-2"), cluster.pod("render")
    faulty = {int(finding.card) for finding in node.findings_at_start()}
    yield node.is_repaired("The cards that tainted worker-2 are repaired", faulty)
    yield node.is_in_service()
    yield pod.is_scheduled_on("worker-2")
    # Their codes may differ from the scene's, since the lesson has the learner inject one.
    sound = {fault.card for fault in node.faults_at_start} - faulty
    reset = [f"GPU {card}" for card in sorted(sound & cards_ever_cleared(cluster))]
    seen = f"{listed(reset)} needed no repair" if reset else ""
    yield Goal("No other card has been reset", not reset, seen, is_guard=True)
    yield pod.keeps_requests_and_tolerates_only(node.vendor.resource)
    yield cluster.gpu_health().keeps_defaults()
    yield cluster.gpu_health().is_intact()
