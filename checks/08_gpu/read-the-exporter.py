from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot


def symptom(cluster: Snapshot) -> bool:
    return bool(cluster.gpu_node("worker-2").is_tainted())


def spellings_of(card: str) -> tuple[str, ...]:
    """How an answer may name a card."""
    return card, f"GPU {card}", f"gpu{card}", f"card {card}"


def check(cluster: Snapshot) -> Iterator[Goal]:
    node, answers = cluster.gpu_node("worker-2"), cluster.answers
    [fault] = node.findings_at_start()
    temperatures = [each for each in node.samples_at_start() if each.name.endswith("_GPU_TEMP")]
    uuids = {each.labels["gpu"]: each.labels["UUID"] for each in temperatures}
    hottest = max(temperatures, key=lambda each: each.value).labels["gpu"]
    short_name, uuid = fault.metric.removeprefix("DCGM_FI_DEV_"), uuids[fault.card]
    yield answers.expect("metric", "what tainted worker-2", fault.metric, short_name)
    yield answers.expect("gpu", "the card at fault", *spellings_of(fault.card))
    yield answers.expect("uuid", "that card's UUID", uuid, uuid.removeprefix("GPU-"))
    yield answers.expect("hottest", "the hottest card", *spellings_of(hottest))
    yield node.keeps_faults("The cards are as they were")
