from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, gpus


def symptom(cluster: Snapshot) -> bool:
    return cluster.pod("simulate").is_stuck and bool(gpus.GpuNode(cluster, "worker-3").is_fenced())


def check(cluster: Snapshot) -> Iterator[Goal]:
    node, pod = gpus.GpuNode(cluster, "worker-3"), cluster.pod("simulate")
    # The repair wipes the counts, so the answers come from the cards as they were.
    [fault] = [each for each in node.findings_at_start() if not each.metric.endswith("_total")]
    block = fault.metric.partition("_uncorrect_")[2]
    totals = [each for each in node.samples_at_start() if each.name.endswith("_correct_total")]
    corrected = int(max(each.value for each in totals))
    yield cluster.answers.expect("block", "where the error was", block, fault.metric)
    yield cluster.answers.expect(
        "corrected", "the noisiest card's count", corrected, f"{corrected:,}"
    )
    sick = {int(fault.card)}
    yield node.is_repaired("The card that fenced worker-3 is repaired", sick)
    yield all_of(
        "worker-3 is back in service, and the scheduler has placed simulate on it",
        node.is_in_service(),
        gpus.is_scheduled_on(pod, "worker-3"),
    )
    yield node.keeps_faults("The other cards are as they were", set(gpus.EVERY_CARD) - sick)
    yield gpus.respects_fences(pod, node.vendor)
    yield gpus.keeps_defaults(cluster)
    yield gpus.safeguards_are_intact(cluster)
