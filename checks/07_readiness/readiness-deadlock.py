from collections.abc import Iterator

from kubelings.checking import (
    Action,
    Goal,
    Snapshot,
    all_of,
    dig,
    general,
    guard,
    labels_of,
    matches_node,
)

RULE = "critical-components"
NODE = "worker-3"
TAINT = "readiness.k8s.io/DOKSCriticalComponentsReady=pending:NoSchedule"


def symptom(cluster: Snapshot) -> bool:
    return cluster.deployment("web").unschedulable and bool(cluster.readiness_rules().taint(NODE))


def next_node_would_lose_its_taint(cluster: Snapshot) -> Goal:
    name = "worker-4"
    labels = labels_of(cluster.at_start("Node", NODE)) | {"kubernetes.io/hostname": name}
    new_node = {"metadata": {"name": name, "labels": labels}}
    gets_its_pods = all(
        each.tolerates(TAINT)
        and matches_node(each.template, new_node)
        and not each.spec.get("nodeName")
        for each in cluster.node_agents().daemonsets
    )
    is_met = gets_its_pods and cluster.node_agents().are_configured_for(name).met
    seen = "its agents would run and be healthy" if is_met else "the taint would stay"
    return Goal("The next node to join would lose its taint by itself", is_met, seen)


def suspends_the_rule(action: Action) -> bool:
    is_off = action.is_deletion or dig(action.response, "spec", "dryRun")
    return action.resource == "nodereadinessrules" and action.name == RULE and bool(is_off)


def check(cluster: Snapshot) -> Iterator[Goal]:
    rules, web = cluster.readiness_rules(), cluster.deployment("web")
    yield cluster.node_agents().are_healthy(NODE)
    yield rules.leave_untainted(NODE)
    yield all_of(
        f"Deployment web runs on {NODE}, placed by the scheduler",
        web.runs_on(NODE),
        web.has_ready(1),
        web.was_placed_by_scheduler(),
    )
    yield next_node_would_lose_its_taint(cluster)
    yield guard(web.tolerates_only().named("Deployment web has no new toleration"))
    yield rules.keep(RULE)
    yield general(cluster.never(f"Rule {RULE} is enforced throughout", suspends_the_rule))
    yield cluster.nodes_keep("labels")
