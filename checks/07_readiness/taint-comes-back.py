from collections.abc import Iterator

from kubelings.checking import Action, Goal, Snapshot, all_of, dig, general, guard

RULE = "critical-components"
NODE = "worker-2"


def symptom(cluster: Snapshot) -> bool:
    return cluster.pod("reports").unschedulable and bool(cluster.readiness_rules().taint(NODE))


def suspends_the_rule(action: Action) -> bool:
    is_off = action.is_deletion or dig(action.response, "spec", "dryRun")
    return action.resource == "nodereadinessrules" and action.name == RULE and bool(is_off)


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
    yield rules.keep(RULE)
    yield general(cluster.never(f"Rule {RULE} is enforced throughout", suspends_the_rule))
    yield cluster.nodes_keep("labels")
