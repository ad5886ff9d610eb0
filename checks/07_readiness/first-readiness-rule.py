from collections.abc import Iterator

from kubelings.checking import CONTROL_PLANE, WORKERS, Goal, Snapshot, all_of
from kubelings.checking.readiness_rules import Rules, conditions_keep

CILIUM = "doks.kubernetes.io/CiliumAgentReady"


def web_is_on_the_sick_node(cluster: Snapshot) -> bool:
    return bool(cluster.deployment("web").runs_on("worker-2"))


def symptom(cluster: Snapshot) -> bool:
    return web_is_on_the_sick_node(cluster) and not any(cluster.node(n).taints for n in WORKERS)


def check(cluster: Snapshot) -> Iterator[Goal]:
    rules, web = Rules(cluster), cluster.deployment("web")
    yield rules.fence("worker-2")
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
    yield conditions_keep(cluster)
    yield cluster.nodes_keep("labels", "cordons")
