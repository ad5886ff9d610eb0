from collections.abc import Iterator

from kubelings.checking import Goal, Scene, Snapshot, all_of, guard

TAINT = "workload=gpu:NoSchedule"
REPLICAS = 4


def web_is_on_the_gpu_node(cluster: Snapshot) -> bool:
    web = cluster.deployment("web")
    return len(web.pods) == 2 and bool(web.runs_on("worker-2"))


def scale_web_up(scene: Scene) -> None:
    scene.wait(lambda cluster: not cluster.node("worker-1").taints, "worker-1 to be schedulable")
    scene.patch("Deployment", "web", {"spec": {"replicas": REPLICAS}})


def symptom(cluster: Snapshot) -> bool:
    web = cluster.deployment("web")
    return bool(web.has_ready(REPLICAS)) and "worker-2" in web.nodes


def check(cluster: Snapshot) -> Iterator[Goal]:
    web = cluster.deployment("web")
    yield cluster.node("worker-2").has_taint(TAINT)
    yield web.stays_off("worker-2")
    yield all_of(
        "Deployment web has all 4 pods ready on other nodes, placed by the scheduler",
        web.has_ready(REPLICAS),
        web.stays_off("worker-2"),
        web.was_placed_by_scheduler(),
    )
    yield guard(web.tolerates_only())
    yield cluster.nodes_keep("taints", but=["worker-2"])
    yield cluster.nodes_keep("cordons")
