"""Goals about the agents behind a node's conditions: the cause, which a condition only reports."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from kubelings.addons.pod.programs import SYSTEM_NAMESPACE
from kubelings.addons.readiness.agents import AGENT_REPORTER, AGENTS
from kubelings.checking.api_object import Subject
from kubelings.checking.controllers import Controller
from kubelings.checking.goals import Goal
from kubelings.checking.pod_facts import is_ready, node_of

if TYPE_CHECKING:
    from kubelings.checking.snapshot import Snapshot


class NodeAgents(Subject):
    """The readiness add-on's agents, and the `conditions` that are reported for them."""

    def __init__(self, cluster: "Snapshot") -> None:
        self._cluster = cluster
        self.conditions = [agent.condition for agent in AGENTS.values()]

    @property
    def daemonsets(self) -> list[Controller]:
        """The agents, and their reporter."""
        names = (*AGENTS, AGENT_REPORTER)
        return [self._cluster.daemonset(name, SYSTEM_NAMESPACE) for name in names]

    def are_configured_for(self, node: str) -> Goal:
        """Their ConfigMaps would let each be healthy on this node, which need not exist."""
        is_met = not any(
            agent.problem(self._cluster.get("ConfigMap", agent.config_map, SYSTEM_NAMESPACE), node)
            for agent in AGENTS.values()
        )
        seen = "" if is_met else "an agent is unhealthy"
        return Goal(f"The agents are configured for {node}", is_met, seen)

    def are_healthy(self, node: str) -> Goal:
        """They run there, are healthy and are reported so. The detail does not say which is not."""
        problem = next(self._problems(node), "")
        text = f"The agents on {node} are healthy, and their reporter says so"
        return Goal(text, not problem, problem or "every condition is True")

    def _problems(self, node: str) -> Iterator[str]:
        for each in self.daemonsets:
            if not (kept := each.keeps("containers", "containers")):
                yield f"DaemonSet {each.name}: {kept.detail}; `kubelings reset` restores it"
        for each in self.daemonsets:
            if not any(is_ready(pod) and node_of(pod) == node for pod in each.pods):
                yield "not all of them are running there"
        if not (configured := self.are_configured_for(node)):
            yield configured.detail
        if not all(map(self._cluster.node(node).has_condition, self.conditions)):
            yield "a condition is not True yet"
