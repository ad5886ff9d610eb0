from collections.abc import Iterator

from kubelings.checking import CONTROL_PLANE, Goal, Snapshot, all_of


def the_wrong_node_is_fenced(cluster: Snapshot) -> bool:
    return all(
        cluster.readiness_rules().taint(node) for node in (CONTROL_PLANE, "worker-1", "worker-3")
    )


def symptom(cluster: Snapshot) -> bool:
    return cluster.pod("web").unschedulable


def check(cluster: Snapshot) -> Iterator[Goal]:
    rules, web = cluster.readiness_rules(), cluster.pod("web")
    yield all_of(
        "Pod web runs on worker-1, placed by the scheduler, with no new toleration",
        web.runs_on("worker-1"),
        web.was_placed_by_scheduler(),
        web.tolerates_only(),
    )
    yield all_of(
        "The nodes without a GPU are left alone",
        rules.leave_untainted("worker-1", CONTROL_PLANE),
        rules.ignore("worker-1", CONTROL_PLANE),
    )
    yield rules.taint("worker-3")
    yield rules.track(
        "A GPU node is fenced while, and only while, its driver is not ready",
        ["worker-2", "worker-3"],
        {"example.com/GpuDriverReady": ["True"]},
    )
    yield cluster.nodes_keep("conditions")
    yield cluster.nodes_keep("labels")
