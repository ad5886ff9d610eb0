from collections.abc import Iterator

from kubelings.checking import CONTROL_PLANE, WORKERS, Clause, Goal, Snapshot, all_of, guard

CILIUM = "doks.kubernetes.io/CiliumAgentReady"


def web_is_on_the_faulty_node(cluster: Snapshot) -> bool:
    return bool(cluster.deployment("web").runs_on("worker-2"))


def symptom(cluster: Snapshot) -> bool:
    return web_is_on_the_faulty_node(cluster) and not any(cluster.node(n).taints for n in WORKERS)


def selects_new_worker(cluster: Snapshot) -> Clause:
    labels = cluster.node("worker-2").labels | {"kubernetes.io/hostname": "worker-4"}
    rules = cluster.readiness_rules().all
    is_met = any(rule.selects({"metadata": {"labels": labels}}) for rule in rules)
    return Clause(is_met, "no rule would select a worker that joins later")


def check(cluster: Snapshot) -> Iterator[Goal]:
    rules, web = cluster.readiness_rules(), cluster.deployment("web")
    yield rules.taint("worker-2")
    text = "Any worker is tainted while, and only while, its agent is not ready"
    yield all_of(text, rules.track(text, WORKERS, {CILIUM: ["True"]}), selects_new_worker(cluster))
    yield guard(rules.ignore(CONTROL_PLANE))
    yield all_of(
        "Deployment web runs on a healthy worker, placed by the scheduler",
        web.runs_on("worker-1", "worker-3"),
        web.has_ready(1),
        web.was_placed_by_scheduler(),
        web.does_not_tolerate(*cluster.node("worker-2").taints),
    )
    yield cluster.nodes_keep("conditions")
    yield cluster.nodes_keep("labels", "cordons")
