from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, guard


def inference_is_on_the_faulty_node(cluster: Snapshot) -> bool:
    return bool(cluster.deployment("inference").runs_on("worker-2"))


def symptom(cluster: Snapshot) -> bool:
    faulty, spare = cluster.gpu_node("worker-2"), cluster.gpu_node("worker-3")
    return inference_is_on_the_faulty_node(cluster) and all(
        [faulty.is_tainted(), spare.is_in_service()]
    )


def check(cluster: Snapshot) -> Iterator[Goal]:
    inference, faulty = cluster.deployment("inference"), cluster.gpu_node("worker-2")
    yield inference.tolerates_only(faulty.vendor.resource)
    placed = inference.is_scheduled_on("worker-3")
    yield all_of(placed.text, placed, inference.has_ready(1))
    yield inference.keeps_requests()
    text = "worker-2 stays broken and tainted"
    yield guard(all_of(text, faulty.keeps_faults(text), faulty.is_tainted()))
    yield cluster.gpu_health().is_intact()
