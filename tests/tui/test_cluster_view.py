from kubelings.addons.gpu.vendors import NVIDIA
from kubelings.ui.tui.cluster_view import Health, NodeFact
from kubelings.ui.tui.cluster_view_builder import MAX_PODS, build_blind_view, build_view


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
    (card,) = build_view([node(*conditions, **{NVIDIA.resource: "4"})], []).nodes
    assert not card.is_ready
    assert card.conditions == (
        NodeFact("DiskPressure", Health.FAILING),
        NodeFact("example.com/CniReady=False", Health.FAILING),
        NodeFact("KernelDeadlock=False"),
    )
    assert card.gpus == (NodeFact("4 NVIDIA, GpuMetricFault", Health.FAILING),)


def test_a_crowded_node_shows_its_failing_pod_and_counts_the_rest():
    crowd = [pod(f"web-{index}") for index in range(2000)]
    others = [pod("z", phase="Failed", reason="OutOfcpu"), pod("dns", namespace="kube-system")]
    (card,) = build_view([node()], crowd + others).nodes
    assert (card.pods[0].name, card.pods[0].state) == ("z", "OutOfcpu")
    assert (len(card.pods), card.more_pods, card.system_pods) == (MAX_PODS, 2001 - MAX_PODS, 1)


def test_pods_that_no_scheduler_will_place_are_listed_as_pending():
    pods = [pod("lost", on="ghost", phase="Pending"), pod("new", on="", phase="Pending")]
    assert [each.reason for each in build_view([node()], pods).pending] == [
        "it names node ghost, which does not exist",
        "no scheduler has looked at it",
    ]


def test_a_blind_view_is_the_same_whatever_is_wrong_with_a_node():
    faults = [("Ready", "False"), ("DiskPressure", "True"), (NVIDIA.condition, "False", "Fault")]
    broken = node(*faults, **{NVIDIA.resource: "4"})
    broken["metadata"]["labels"] = {"pool": "gpu"}
    broken["spec"] = {"unschedulable": True, "taints": [{"key": "k", "effect": "NoSchedule"}]}
    pods = [pod("lost", on="ghost", phase="Pending"), pod("big")]
    pods[1]["spec"]["containers"] = [{"resources": {"requests": {"cpu": "1"}}}]
    view = build_blind_view([broken], pods)
    assert view == build_blind_view([node(("Ready", "True"))], [pods[0], pod("big")])
    assert [(each.name, each.state, each.reason) for each in view.pending] == [
        ("lost", "Pending", "")
    ]
    assert [each.name for each in view.nodes[0].pods] == ["big"]
