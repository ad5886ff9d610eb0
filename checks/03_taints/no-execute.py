import math
from collections.abc import Iterator

from kubelings.checking import (
    WORKERS,
    Goal,
    Snapshot,
    all_of,
    describe_seconds_tolerated,
    seconds_tolerated,
)

TAINT = "maintenance=firmware:NoExecute"


def all_run_on_worker_1(cluster: Snapshot) -> bool:
    web = cluster.deployment("web")
    everything = (web, cluster.pod("agent"), cluster.pod("scratch"))
    return bool(web.has_ready(2)) and all(each.runs_on("worker-1") for each in everything)


def symptom(cluster: Snapshot) -> bool:
    return all_run_on_worker_1(cluster) and not any(cluster.node(each).taints for each in WORKERS)


def check(cluster: Snapshot) -> Iterator[Goal]:
    agent, web = cluster.pod("agent"), cluster.deployment("web")
    stay = seconds_tolerated(agent.obj, TAINT)
    yield cluster.node("worker-1").has_taint(TAINT)
    yield all_of(
        "Pod agent keeps running, uninterrupted", agent.is_original(), agent.is_left_running()
    )
    yield all_of(
        "Pod agent tolerates that taint for good, and nothing more",
        agent.clause(stay == math.inf, describe_seconds_tolerated(stay)),
        agent.tolerates_only("maintenance"),
    )
    yield cluster.pod("scratch").is_gone()
    yield all_of(
        "Deployment web has 2 pods ready off worker-1, with no toleration",
        web.stays_off("worker-1"),
        web.has_ready(2),
        web.tolerates_only(),
        web.was_placed_by_scheduler(),
    )
    yield cluster.nodes_keep("taints", but=["worker-1"])
    yield cluster.nodes_keep("cordons")
