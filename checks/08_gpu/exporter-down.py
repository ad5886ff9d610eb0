from collections.abc import Iterator

from kubelings.checking import Goal, Scene, Snapshot, all_of

SYSTEM = "kube-system"
EXPORTER = "dcgm-exporter"


def misspell_the_exporters_selector(scene: Scene) -> None:
    template = {"spec": {"nodeSelector": {"doks.digitalocean.com/gpu-brand": "NVIDIA"}}}
    scene.patch("DaemonSet", EXPORTER, {"spec": {"template": template}}, SYSTEM)


def symptom(cluster: Snapshot) -> bool:
    node = cluster.gpu_node("worker-2")
    return (
        cluster.pod("render").unschedulable
        and bool(node.is_tainted())
        and node.condition.get("reason") == "EndpointConnectionError"
        and not cluster.daemonset(EXPORTER, SYSTEM).pods
    )


def check(cluster: Snapshot) -> Iterator[Goal]:
    node, pod = cluster.gpu_node("worker-2"), cluster.pod("render")
    exporter = cluster.daemonset(EXPORTER, SYSTEM)
    yield all_of(
        "The exporter runs on worker-2 and on no other node",
        exporter.runs_on("worker-2"),
        exporter.has_ready(1),
    )
    yield node.is_in_service()
    yield pod.is_scheduled_on("worker-2")
    faulty = {fault.card for fault in node.faults_at_start if fault.outage}
    yield node.keeps_faults("No working card has been replaced", node.cards - faulty)
    yield pod.keeps_requests_and_tolerates_only(node.vendor.resource)
    yield cluster.nodes_keep("labels")
    yield cluster.gpu_health().is_intact()
