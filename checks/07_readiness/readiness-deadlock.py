from collections.abc import Iterator

from kubelings.checking import Goal, Snapshot, all_of, guard, labels_of, matches_node

NODE = "worker-3"
TAINT = "readiness.k8s.io/DOKSCriticalComponentsReady=pending:NoSchedule"


def symptom(cluster: Snapshot) -> bool:
    return cluster.deployment("web").unschedulable and bool(cluster.readiness_rules().taint(NODE))


def the_next_node_would_open(cluster: Snapshot) -> Goal:
    name = "worker-4"
    labels = labels_of(cluster.at_start("Node", NODE)) | {"kubernetes.io/hostname": name}
    newcomer = {"metadata": {"name": name, "labels": labels}}
    gets_its_pods = all(
        each.tolerates(TAINT)
        and matches_node(each.template, newcomer)
        and not each.spec.get("nodeName")
        for each in cluster.node_agents().daemonsets
    )
    would_open = gets_its_pods and cluster.node_agents().are_configured_for(name).met
    seen = "it would" if would_open else "it would stay fenced"
    return Goal("The next node to join would open by itself", would_open, seen)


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
    yield the_next_node_would_open(cluster)
    yield guard(web.tolerates_only().named("Deployment web has no new toleration"))
    yield rules.keep("critical-components")
    yield cluster.nodes_keep("labels")
