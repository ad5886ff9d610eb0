"""An agent's ConfigMap has a misspelt key, so it is unhealthy on every node."""

from collections.abc import Iterator, Sequence

from kubelings.checking import App, Goal, Guide, Manifests, NodeFault, Scene, Snapshot

CONFIG = "cp-bridge-config"


class AgentConfigKey(NodeFault):
    def applies(self) -> bool:
        return self.pool.has_agents

    def affects(self) -> Sequence[App]:
        return self.system.apps_on(*self.pool.nodes)

    def touches(self) -> set[str]:
        return {*self.pool.nodes}

    def inject(self, manifests: Manifests) -> None:
        manifests.before.append(self._misspell)

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).agents_guard_their_nodes()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        target = f"-n kube-system configmap/{CONFIG}"
        return Guide(
            cause=f"`{CONFIG}` had the key `Mode`, and the agent reads `mode`. It failed on "
            "every node, and the rule tainted them all.",
            found_by="One condition was False on the whole pool, which points to something "
            "shared. The agent's log named the key.",
            hints=(
                f"Some of `{app.name}` is not running. Which taint keeps it off a node, and who "
                "put it there?",
                "Which condition is False? Read the log of the agent behind it, in `kube-system`.",
                "A ConfigMap's keys are case-sensitive.",
            ),
            repair=kubectl.patch(target, {"data": {"Mode": None, "mode": "active"}}),
            other_repair=kubectl.patch(target, {"data": {"mode": "active"}}),
            wrong_repair="kubectl delete nodereadinessrule critical-components",
        )

    def _misspell(self, scene: Scene) -> None:
        scene.patch("ConfigMap", CONFIG, {"data": {"mode": None, "Mode": "active"}}, "kube-system")
        scene.wait(
            lambda now: all(now.node(each).custom_taints for each in self.pool.nodes), "taints"
        )
