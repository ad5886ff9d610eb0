"""A node lacks the label that brings it the agents and the rule."""

from collections.abc import Iterator, Sequence

from kubelings.checking import App, Goal, Guide, Manifests, NodeFault, Snapshot, Stage

LABEL = "kubelings/agents"


class AgentLabelMissing(NodeFault):
    stage = Stage.AUDIT

    def applies(self) -> bool:
        return self.pool.has_agents

    def affects(self) -> Sequence[App]:
        return []

    def touches(self) -> set[str]:
        return {self.node, "agents"}

    def alert(self) -> str:
        return (
            f"A monthly audit found a node in the {self.pool.name} pool that nothing is protecting."
        )

    def inject(self, manifests: Manifests) -> None:
        manifests.before.append(
            lambda scene: scene.change_node(self.node, {"labels": {LABEL: None}})
        )

    def symptom(self, cluster: Snapshot) -> object:
        return all(self.node not in each.nodes for each in cluster.node_agents().daemonsets)

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).agents_guard_their_nodes()

    def guide(self) -> Guide:
        node = self.node
        return Guide(
            cause=f"`{node}` had lost the label `{LABEL}`, so it ran no agents and the rule no "
            "longer selected it. Its conditions stayed as they were last reported.",
            found_by="`kubectl -n kube-system get pods -o wide` showed no agent there, and the "
            "DaemonSets' selector named the label.",
            hints=(
                "Do the agents run on every node that the statement says?",
                "Compare the labels of the pool's nodes with the DaemonSets' `NODE SELECTOR`.",
                "One label brings back both the agents and the rule.",
            ),
            repair=f"kubectl label node {node} {LABEL}=true",
            other_repair=f"kubectl label nodes -l pool={self.pool.name} {LABEL}=true --overwrite",
            wrong_repair=f"kubectl label node {node} {LABEL}=yes",
        )
