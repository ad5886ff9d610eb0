from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, gpus, guard


def inference_is_on_the_sick_node(cluster: Snapshot) -> bool:
    return bool(cluster.deployment("inference").runs_on("worker-2"))


def symptom(cluster: Snapshot) -> bool:
    sick, spare = gpus.GpuNode(cluster, "worker-2"), gpus.GpuNode(cluster, "worker-3")
    return inference_is_on_the_sick_node(cluster) and all([sick.is_fenced(), spare.is_in_service()])


def check(cluster: Snapshot) -> Iterator[Goal]:
    inference, sick = cluster.deployment("inference"), gpus.GpuNode(cluster, "worker-2")
    yield inference.tolerates_only(sick.vendor.resource)
    yield gpus.is_scheduled_on(inference, "worker-3")
    yield inference.has_ready(1)
    yield inference.keeps_requests()
    yield guard(all_of("worker-2 stays broken and fenced", sick.keeps_faults(""), sick.is_fenced()))
    yield gpus.safeguards_are_intact(cluster)
