from collections.abc import Iterator

from kubelings.addons.gpu import override
from kubelings.checking import Goal, Snapshot, gpus


def symptom(cluster: Snapshot) -> bool:
    return cluster.pod("render").is_stuck and bool(gpus.GpuNode(cluster, "worker-2").is_fenced())


def check(cluster: Snapshot) -> Iterator[Goal]:
    node, pod = gpus.GpuNode(cluster, "worker-2"), cluster.pod("render")
    [scar] = node.findings_at_start()
    ours = override.in_config_map(cluster.at_start("ConfigMap", override.CONFIG_MAP, "kube-system"))
    yield node.is_in_service()
    yield gpus.is_scheduled_on(pod, "worker-2")
    yield gpus.tracks_defaults(
        cluster,
        "Every other metric is still tracked, the team's own included",
        plus=ours.additional,
        but=[scar.metric],
    )
    yield node.keeps_faults("worker-2 keeps the cards that it had")
    yield gpus.respects_fences(pod, node.vendor)
    yield gpus.safeguards_are_intact(cluster)
