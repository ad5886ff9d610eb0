from collections.abc import Iterator

from kubelings.addons.gpu import cards
from kubelings.checking import Goal, Snapshot, all_of, gpus


def symptom(cluster: Snapshot) -> bool:
    node = gpus.GpuNode(cluster, "worker-2")
    return bool(node.faults and node.is_in_service())


def check(cluster: Snapshot) -> Iterator[Goal]:
    node = gpus.GpuNode(cluster, "worker-2")
    [fault] = node.faults_at_start
    is_tracked = gpus.is_tracked(cluster, fault.metric)
    seen = "it does" if is_tracked else "it is not among those tracked"
    yield Goal("The reporter tracks the metric that shows the bad link", is_tracked, seen)
    # Enough other findings would crowd it out of the message, but the next goal refuses those.
    is_named = fault.metric in node.condition.get("message", "")
    yield all_of(
        "worker-2 is fenced because of that metric",
        node.is_fenced(),
        Goal("", is_named, "the condition's message does not name it"),
    )
    alarms = cards.findings(node.vendor, node.name, [], gpus.override_in(cluster) or gpus.DEFAULTS)
    seen = f"{alarms[0].metric} is above zero on a healthy card" if alarms else "it would"
    yield Goal("A node with healthy cards would pass", not alarms, seen)
    yield gpus.keeps_defaults(cluster)
    yield node.keeps_faults("The cards are as they were")
    yield gpus.safeguards_are_intact(cluster)
