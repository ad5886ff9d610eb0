from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, gpus, listed


def symptom(cluster: Snapshot) -> bool:
    return cluster.pod("render").is_stuck and bool(gpus.GpuNode(cluster, "worker-2").is_fenced())


def check(cluster: Snapshot) -> Iterator[Goal]:
    node, pod = gpus.GpuNode(cluster, "worker-2"), cluster.pod("render")
    sick = {int(finding.card) for finding in node.findings_at_start()}
    yield node.is_repaired("The cards that fenced worker-2 are repaired", sick)
    yield node.is_in_service()
    yield gpus.is_scheduled_on(pod, "worker-2")
    # Their codes may differ from the scene's, since the lesson has the learner inject one.
    sound = {fault.card for fault in node.faults_at_start} - sick
    reset = [f"GPU {card}" for card in sorted(sound - {fault.card for fault in node.faults})]
    seen = f"{listed(reset)} needed no repair" if reset else "none has"
    yield Goal("No other card has been reset", not reset, seen, is_guard=True)
    yield gpus.respects_fences(pod, node.vendor)
    yield gpus.keeps_defaults(cluster)
    yield gpus.safeguards_are_intact(cluster)
