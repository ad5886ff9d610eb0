from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, guard
from kubelings.checking.node_agents import agents_are_healthy
from kubelings.checking.readiness_rules import Rules

NODE = "worker-2"


def symptom(cluster: Snapshot) -> bool:
    return cluster.pod("reports").is_stuck and bool(Rules(cluster).fence(NODE))


def check(cluster: Snapshot) -> Iterator[Goal]:
    rules, pod = Rules(cluster), cluster.pod("reports")
    yield agents_are_healthy(cluster, NODE)
    yield rules.leave_open(NODE)
    yield all_of(
        f"Pod reports runs on {NODE}, placed by the scheduler",
        pod.runs_on(NODE),
        pod.was_placed_by_scheduler(),
    )
    yield guard(pod.tolerates_only().named("Pod reports has no new toleration"))
    yield rules.keep("critical-components")
    yield cluster.nodes_keep("labels")
