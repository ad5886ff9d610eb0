from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, guard

NODE = "worker-2"


def symptom(cluster: Snapshot) -> bool:
    return cluster.pod("reports").unschedulable and bool(cluster.readiness_rules().taint(NODE))


def check(cluster: Snapshot) -> Iterator[Goal]:
    rules, pod = cluster.readiness_rules(), cluster.pod("reports")
    yield cluster.node_agents().are_healthy(NODE)
    yield rules.leave_untainted(NODE)
    yield all_of(
        f"Pod reports runs on {NODE}, placed by the scheduler",
        pod.runs_on(NODE),
        pod.was_placed_by_scheduler(),
    )
    yield guard(pod.tolerates_only().named("Pod reports has no new toleration"))
    yield rules.keep("critical-components")
    yield cluster.nodes_keep("labels")
