from collections.abc import Iterator

from kubelings.addons.gpu.vendors import VENDORS
from kubelings.checking import Goal, Snapshot, gpus, listed

GPU_NODES = ("worker-2", "worker-3")


def symptom(cluster: Snapshot) -> bool:
    return all(gpus.GpuNode(cluster, name).is_fenced() for name in GPU_NODES)


def check(cluster: Snapshot) -> Iterator[Goal]:
    for name in GPU_NODES:
        yield gpus.GpuNode(cluster, name).is_in_service()
    extra = sorted(gpus.tracked_metrics(cluster) - gpus.DEFAULTS.tracked(VENDORS.values()))
    text = "No metric beyond the defaults is tracked"
    if gpus.override_in(cluster) is None:
        yield Goal(text, False, "the reporters are keeping their last good list")
    else:
        yield Goal(text, not extra, f"also tracked: {listed(map(str.upper, extra))}")
    yield gpus.tracks_defaults(cluster, "Every default metric is tracked")
    yield gpus.safeguards_are_intact(cluster)
