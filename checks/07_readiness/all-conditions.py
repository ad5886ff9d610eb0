from collections.abc import Iterator

from kubelings.checking import CONTROL_PLANE, WORKERS, Goal, Snapshot, dig


def symptom(cluster: Snapshot) -> bool:
    has_status = dig(
        cluster.get("NodeReadinessRule", "critical-components"), "status", "nodeEvaluations"
    )
    return bool(has_status and cluster.readiness_rules().taint("worker-2"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    rules = cluster.readiness_rules()
    yield rules.taint("worker-2")
    yield rules.taint("worker-3")
    yield rules.leave_untainted("worker-1")
    yield rules.track(
        "Any worker is fenced unless both agents are ready",
        WORKERS,
        {condition: ["True"] for condition in cluster.node_agents().conditions},
    )
    yield rules.ignore(CONTROL_PLANE)
    yield cluster.nodes_keep("conditions")
    yield cluster.nodes_keep("labels")
