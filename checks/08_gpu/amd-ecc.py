from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of


def symptom(cluster: Snapshot) -> bool:
    return cluster.pod("simulate").unschedulable and bool(cluster.gpu_node("worker-3").is_tainted())


def check(cluster: Snapshot) -> Iterator[Goal]:
    node, pod = cluster.gpu_node("worker-3"), cluster.pod("simulate")
    # The repair wipes the counts, so the answers come from the cards as they were.
    [fault] = [each for each in node.findings_at_start() if not each.metric.endswith("_total")]
    block = fault.metric.partition("_uncorrect_")[2]
    totals = [each for each in node.samples_at_start() if each.name.endswith("_correct_total")]
    corrected = int(max(each.value for each in totals))
    yield cluster.answers.expect("block", "where the error was", block, fault.metric)
    yield cluster.answers.expect(
        "corrected", "the noisiest card's count", corrected, f"{corrected:,}"
    )
    faulty = {int(fault.card)}
    yield node.is_repaired("The card that tainted worker-3 is repaired", faulty)
    yield all_of(
        "worker-3 is back in service, and the scheduler has placed simulate on it",
        node.is_in_service(),
        pod.is_scheduled_on("worker-3"),
    )
    yield node.keeps_faults("The other cards are as they were", node.cards - faulty)
    yield pod.keeps_requests_and_tolerates_only(node.vendor.resource)
    yield cluster.gpu_health().keeps_defaults()
    yield cluster.gpu_health().is_intact()
