from collections.abc import Iterator

from kubelings.checking import NODES, Goal, Snapshot, all_of, guard

NEEDED = ("node-role.kubernetes.io/control-plane", "workload")
# Its pods get these anyway, so writing them out changes nothing.
GIVEN = [
    f"node.kubernetes.io/{state}"
    for state in ("unschedulable", "disk-pressure", "memory-pressure", "pid-pressure")
]


def symptom(cluster: Snapshot) -> bool:
    agent = cluster.daemonset("log-agent")
    return bool(agent.has_ready(2)) and agent.nodes == ["worker-1", "worker-3"]


def check(cluster: Snapshot) -> Iterator[Goal]:
    agent = cluster.daemonset("log-agent")
    yield agent.goal("has a pod on every node", set(agent.nodes) == set(NODES))
    yield all_of(
        "DaemonSet log-agent has all 4 pods ready, placed by the scheduler",
        agent.has_ready(len(NODES)),
        agent.was_placed_by_scheduler(),
    )
    yield guard(agent.tolerates_only(*NEEDED, *GIVEN))
    yield cluster.nodes_keep("taints", "cordons")
