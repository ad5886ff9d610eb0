from collections.abc import Iterator

from kubelings.checking import CONTROL_PLANE, WORKERS, Goal, Snapshot, all_of

CILIUM = "doks.kubernetes.io/CiliumAgentReady"


def web_is_on_the_sick_node(cluster: Snapshot) -> bool:
    return bool(cluster.deployment("web").runs_on("worker-2"))


def symptom(cluster: Snapshot) -> bool:
    return web_is_on_the_sick_node(cluster) and not any(cluster.node(n).taints for n in WORKERS)


def check(cluster: Snapshot) -> Iterator[Goal]:
    rules, web = cluster.readiness_rules(), cluster.deployment("web")
    yield rules.taint("worker-2")
    yield rules.track(
        "Any worker is fenced while, and only while, its agent is not ready",
        WORKERS,
        {CILIUM: ["True"]},
    )
    yield rules.ignore(CONTROL_PLANE)
    yield all_of(
        "Deployment web runs on a healthy worker, placed by the scheduler",
        web.runs_on("worker-1", "worker-3"),
        web.has_ready(1),
        web.was_placed_by_scheduler(),
        web.does_not_tolerate(*cluster.node("worker-2").taints),
    )
    yield cluster.nodes_keep("conditions")
    yield cluster.nodes_keep("labels", "cordons")
