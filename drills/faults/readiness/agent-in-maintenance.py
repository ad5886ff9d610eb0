"""An agent was left in maintenance mode on one node."""

from collections.abc import Iterator

from kubelings.checking import Goal, Guide, Manifests, NodeFault, Snapshot

TAINT = "readiness.k8s.io/DOKSCriticalComponentsReady"


class AgentInMaintenance(NodeFault):
    def applies(self) -> bool:
        return self.pool.has_agents

    def inject(self, manifests: Manifests) -> None:
        manifests.before.append(
            {"addon": {"name": "readiness", "break": {"cilium-agent": self.node}}}
        )

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).agents_guard_their_nodes()

    def guide(self) -> Guide:
        app, node, kubectl = self.app, self.node, self.kubectl

        def set_mode(mode: str | None) -> str:
            patch = {"data": {f"mode.{node}": mode}}
            return kubectl.patch("-n kube-system configmap/cilium-agent-config", patch)

        return Guide(
            cause=f"`cilium-agent-config` kept the agent on `{node}` in maintenance mode, so its "
            "condition was False and the rule tainted the node.",
            found_by="The taint led to the rule, the rule to the condition, and the condition's "
            "message and the agent's log to the ConfigMap.",
            hints=(
                f"Some of `{app.name}` is not running. Which taint keeps it off a node, and who "
                "put it there?",
                f"Read the conditions in `kubectl describe node {node}`, and then the log of "
                "that agent.",
                "Fix the agent's setting, and the taint lifts itself.",
            ),
            repair=set_mode(None),
            other_repair=set_mode("active"),
            wrong_repair=f"kubectl taint node {node} {TAINT}-",
        )
