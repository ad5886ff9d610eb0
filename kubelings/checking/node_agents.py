"""Goals about the agents behind a node's conditions: the cause, which a condition only reports."""

from collections.abc import Iterator

from kubelings.addons.health.agents import AGENTS
from kubelings.addons.manifests import AGENT_REPORTER
from kubelings.addons.mirror import SYSTEM_NAMESPACE
from kubelings.checking.goals import Goal
from kubelings.checking.pod_facts import is_ready, node_of
from kubelings.checking.snapshot import Snapshot
from kubelings.checking.workloads import Controller


def agent_daemon_sets(cluster: Snapshot) -> list[Controller]:
    """The agents, and their reporter."""
    return [cluster.daemonset(name, SYSTEM_NAMESPACE) for name in (*AGENTS, AGENT_REPORTER)]


def agents_are_healthy(cluster: Snapshot, node: str) -> Goal:
    """The detail does not say which is not, since finding that out is the work."""
    problem = next(_problems(cluster, node), "")
    text = f"The agents on {node} are healthy, and their reporter says so"
    return Goal(text, not problem, problem or "they are")


def _problems(cluster: Snapshot, node: str) -> Iterator[str]:
    for daemon_set in agent_daemon_sets(cluster):
        if not (kept := daemon_set.keeps("containers", "containers")):
            yield f"DaemonSet {daemon_set.name}: {kept.detail}; `kubelings reset` restores it"
    for daemon_set in agent_daemon_sets(cluster):
        if not any(is_ready(pod) and node_of(pod) == node for pod in daemon_set.pods):
            yield "not all of them are running there"
    for agent in AGENTS.values():
        if agent.problem(cluster.get("ConfigMap", agent.config_map, SYSTEM_NAMESPACE), node):
            yield "an agent is unhealthy"
    for agent in AGENTS.values():
        if not cluster.node(node).has_condition(agent.condition):
            yield "a condition is not True yet"
