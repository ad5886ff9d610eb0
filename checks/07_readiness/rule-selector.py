from collections.abc import Iterator

from kubelings.checking import CONTROL_PLANE, Clause, Goal, Snapshot, all_of


def the_wrong_node_is_tainted(cluster: Snapshot) -> bool:
    return all(
        cluster.readiness_rules().taint(node) for node in (CONTROL_PLANE, "worker-1", "worker-3")
    )


def symptom(cluster: Snapshot) -> bool:
    return cluster.pod("web").unschedulable


def selects_new_node(cluster: Snapshot, like: str) -> bool:
    """Whether a rule would select a node that joins the pool of this one."""
    node = {"metadata": {"labels": cluster.node(like).labels | {"kubernetes.io/hostname": "new"}}}
    return any(rule.selects(node) for rule in cluster.readiness_rules().all)


def check(cluster: Snapshot) -> Iterator[Goal]:
    rules, web = cluster.readiness_rules(), cluster.pod("web")
    yield all_of(
        "Pod web runs on worker-1, placed by the scheduler, with no new toleration",
        web.runs_on("worker-1"),
        web.was_placed_by_scheduler(),
        web.tolerates_only(),
    )
    text = "A GPU node is tainted while its driver is not ready, and no other node is selected"
    yield all_of(
        text,
        rules.ignore("worker-1", CONTROL_PLANE),
        rules.leave_untainted("worker-1", CONTROL_PLANE),
        rules.track(text, ["worker-2", "worker-3"], {"example.com/GpuDriverReady": ["True"]}),
        rules.taint("worker-3"),
        Clause(selects_new_node(cluster, "worker-3"), "a new GPU node would not be selected"),
        Clause(not selects_new_node(cluster, "worker-1"), "a new general node would be selected"),
    )
    yield cluster.nodes_keep("conditions")
    yield cluster.nodes_keep("labels")
