from collections.abc import Iterator

from kubelings.checking import CONTROL_PLANE, WORKERS, Goal, Snapshot, all_of, dig, for_each, guard


def symptom(cluster: Snapshot) -> bool:
    has_status = dig(
        cluster.get("NodeReadinessRule", "critical-components"), "status", "nodeEvaluations"
    )
    return bool(has_status and cluster.readiness_rules().taint("worker-2"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    rules = cluster.readiness_rules()
    faulty = [cluster.node("worker-2"), cluster.node("worker-3")]
    yield all_of(
        "A rule taints worker-2 and worker-3, and none taints worker-1",
        for_each("Both are tainted", faulty, lambda node: rules.taint(node.name)),
        rules.leave_untainted("worker-1"),
    )
    yield rules.track(
        "Any worker is tainted unless both agents are ready",
        WORKERS,
        {condition: ["True"] for condition in cluster.node_agents().conditions},
    )
    yield guard(rules.ignore(CONTROL_PLANE))
    yield cluster.nodes_keep("conditions")
    yield cluster.nodes_keep("labels")
