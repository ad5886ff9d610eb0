from collections.abc import Iterator

from kubelings.addons.health.agents import AGENTS
from kubelings.addons.readiness.rule import KIND
from kubelings.checking import CONTROL_PLANE, WORKERS, Goal, Snapshot, dig
from kubelings.checking.readiness_rules import Rules, conditions_keep


def symptom(cluster: Snapshot) -> bool:
    has_status = dig(cluster.get(KIND, "critical-components"), "status", "nodeEvaluations")
    return bool(has_status and Rules(cluster).fence("worker-2"))


def check(cluster: Snapshot) -> Iterator[Goal]:
    rules = Rules(cluster)
    yield rules.fence("worker-2")
    yield rules.fence("worker-3")
    yield rules.leave_open("worker-1")
    yield rules.track(
        "Any worker is fenced unless both agents are ready",
        WORKERS,
        {agent.condition: ["True"] for agent in AGENTS.values()},
    )
    yield rules.ignore(CONTROL_PLANE)
    yield conditions_keep(cluster)
    yield cluster.nodes_keep("labels")
