from collections.abc import Iterator

from kubelings.checking import Clause, Goal, Snapshot, all_of, guard


def symptom(cluster: Snapshot) -> bool:
    node = cluster.gpu_node("worker-2")
    return bool(node.faults and node.is_in_service())


def check(cluster: Snapshot) -> Iterator[Goal]:
    node = cluster.gpu_node("worker-2")
    [fault] = node.faults_at_start
    text = "The reporter tracks the metric that shows the bad link"
    yield cluster.gpu_health().tracks(fault.metric).named(text)
    # Enough other findings would crowd it out of the message, but the next goal refuses those.
    is_named = fault.metric in node.condition.get("message", "")
    yield all_of(
        "worker-2 is tainted because of that metric",
        node.is_tainted(),
        Clause(is_named, "the condition's message does not name it"),
    )
    alarms = node.findings_with([])
    seen = f"{alarms[0].metric} is above zero on a healthy card" if alarms else ""
    yield guard(Goal("A node with healthy cards would pass", not alarms, seen))
    yield cluster.gpu_health().keeps_defaults()
    yield node.keeps_faults("The cards are as they were")
    yield cluster.gpu_health().is_intact()
