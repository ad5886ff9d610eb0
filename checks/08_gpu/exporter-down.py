from collections.abc import Iterator

from kubelings.addons.gpu.vendors import BRAND_LABEL, NVIDIA
from kubelings.checking import Goal, Snapshot, all_of, gpus
from kubelings.engine.scene_builder import SceneBuilder

SYSTEM = "kube-system"


def misspell_the_exporters_selector(stage: SceneBuilder) -> None:
    template = {"spec": {"nodeSelector": {BRAND_LABEL: "NVIDIA"}}}
    stage.api.patch("DaemonSet", NVIDIA.exporter, {"spec": {"template": template}}, SYSTEM)


def symptom(cluster: Snapshot) -> bool:
    node = gpus.GpuNode(cluster, "worker-2")
    return (
        cluster.pod("render").is_stuck
        and bool(node.is_fenced())
        and node.condition.get("reason") == "EndpointConnectionError"
        and not cluster.daemonset(NVIDIA.exporter, SYSTEM).pods
    )


def check(cluster: Snapshot) -> Iterator[Goal]:
    node, pod = gpus.GpuNode(cluster, "worker-2"), cluster.pod("render")
    exporter = cluster.daemonset(NVIDIA.exporter, SYSTEM)
    yield all_of(
        "The exporter runs on worker-2 and on no other node",
        exporter.runs_on("worker-2"),
        exporter.has_ready(1),
    )
    yield node.is_in_service()
    yield gpus.is_scheduled_on(pod, "worker-2")
    yield gpus.respects_fences(pod, node.vendor)
    yield cluster.nodes_keep("labels")
    yield gpus.safeguards_are_intact(cluster)
