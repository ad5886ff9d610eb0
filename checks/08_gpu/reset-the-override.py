from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, listed

GPU_NODES = ("worker-2", "worker-3")


def symptom(cluster: Snapshot) -> bool:
    return all(cluster.gpu_node(name).is_tainted() for name in GPU_NODES)


def check(cluster: Snapshot) -> Iterator[Goal]:
    for name in GPU_NODES:
        yield cluster.gpu_node(name).is_in_service()
    extra = cluster.gpu_health().beyond_defaults
    text = "No metric beyond the defaults is tracked"
    if cluster.gpu_health().override is None:
        yield Goal(text, False, "the reporters are keeping their last good list")
    else:
        seen = f"also tracked: {listed(map(str.upper, extra))}" if extra else ""
        yield Goal(text, not extra, seen)
    yield cluster.gpu_health().tracks_defaults("Every default metric is tracked")
    yield cluster.gpu_health().is_intact()
