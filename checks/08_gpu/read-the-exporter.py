from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, gpus


def symptom(cluster: Snapshot) -> bool:
    return bool(gpus.GpuNode(cluster, "worker-2").is_fenced())


def check(cluster: Snapshot) -> Iterator[Goal]:
    node, answers = gpus.GpuNode(cluster, "worker-2"), cluster.answers
    [fault] = node.findings_at_start()
    temperatures = [each for each in node.samples_at_start() if each.name.endswith("_GPU_TEMP")]
    uuids = {each.labels["gpu"]: each.labels["UUID"] for each in temperatures}
    hottest = max(temperatures, key=lambda each: each.value).labels["gpu"]
    short_name, uuid = fault.metric.removeprefix("DCGM_FI_DEV_"), uuids[fault.card]
    yield answers.expect("metric", "what fenced worker-2", fault.metric, short_name)
    yield answers.expect("gpu", "the card at fault", *gpus.spellings_of(fault.card))
    yield answers.expect("uuid", "that card's UUID", uuid, uuid.removeprefix("GPU-"))
    yield answers.expect("hottest", "the hottest card", *gpus.spellings_of(hottest))
    yield node.keeps_faults("The cards are as they were")
