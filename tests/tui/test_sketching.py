from kubelings.addons.gpu.vendors import NVIDIA
from kubelings.ui.tui.picture import Fact, Health
from kubelings.ui.tui.sketching import MAX_PODS, sketch


def node(*conditions, **capacity):
    listed = [dict(zip(("type", "status", "reason"), each, strict=False)) for each in conditions]
    return {"metadata": {"name": "n"}, "status": {"conditions": listed, "capacity": capacity}}


def pod(name, on="n", namespace="kubelings", **status):
    well = {"phase": "Running", "conditions": [{"type": "Ready", "status": "True"}]}
    metadata = {"name": name, "namespace": namespace}
    return {"metadata": metadata, "spec": {"nodeName": on}, "status": status or well}


def test_a_card_shows_bad_and_custom_conditions_and_gpu_health():
    conditions = [
        ("Ready", "Unknown"),
        ("DiskPressure", "True"),
        ("MemoryPressure", "False"),
        ("example.com/CniReady", "False"),
        ("KernelDeadlock", "False"),
        (NVIDIA.condition, "False", "GpuMetricFault"),
    ]
    (card,) = sketch([node(*conditions, **{NVIDIA.resource: "4"})], []).nodes
    assert not card.is_ready
    assert card.conditions == (
        Fact("DiskPressure", Health.FAILING),
        Fact("example.com/CniReady=False", Health.FAILING),
        Fact("KernelDeadlock=False"),
    )
    assert card.gpus == (Fact("4 NVIDIA, GpuMetricFault", Health.FAILING),)


def test_a_crowded_node_shows_its_failing_pod_and_counts_the_rest():
    crowd = [pod(f"web-{index}") for index in range(2000)]
    others = [pod("z", phase="Failed", reason="OutOfcpu"), pod("dns", namespace="kube-system")]
    (card,) = sketch([node()], crowd + others).nodes
    assert (card.pods[0].name, card.pods[0].state) == ("z", "OutOfcpu")
    assert (len(card.pods), card.more_pods, card.system_pods) == (MAX_PODS, 2001 - MAX_PODS, 1)


def test_pods_that_no_scheduler_will_place_are_in_the_tray():
    pods = [pod("lost", on="ghost", phase="Pending"), pod("new", on="", phase="Pending")]
    assert [each.state for each in sketch([node()], pods).pending] == [
        "it names node ghost, which does not exist",
        "no scheduler has looked at it",
    ]
