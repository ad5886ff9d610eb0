"""A rule waits for a condition that nothing reports."""

from collections.abc import Iterator, Sequence

from kubelings.checking import App, Goal, Guide, Manifests, NodeFault, Scene, Snapshot

RULE = "security-agent"
KEY = "readiness.k8s.io/SecurityAgentReady"


class RuleForAbsentReporter(NodeFault):
    def applies(self) -> bool:
        return any(pool.has_agents for pool in self.system.pools)

    def affects(self) -> Sequence[App]:
        return self.system.apps_on(*self.pool.nodes)

    def touches(self) -> set[str]:
        return {*self.pool.nodes}

    def inject(self, manifests: Manifests) -> None:
        spec = {
            "enforcementMode": "continuous",
            "nodeSelector": {"matchLabels": {"pool": self.pool.name}},
            "conditions": [{"type": "example.com/SecurityAgentReady", "requiredStatus": "True"}],
            "taint": {"key": KEY, "effect": "NoSchedule"},
        }
        kind = {"apiVersion": "readiness.node.x-k8s.io/v1alpha1", "kind": "NodeReadinessRule"}
        note = {"note": "For a trial of an agent that has not been installed yet."}
        metadata = {"name": RULE, "annotations": note}
        manifests.before += [kind | {"metadata": metadata, "spec": spec}, self._wait]

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).agents_guard_their_nodes()

    def guide(self) -> Guide:
        app, node = self.app, self.node
        return Guide(
            cause=f"Rule `{RULE}` was applied before its agent. A missing condition counts as "
            f"Unknown, so it tainted the whole `{self.pool.name}` pool.",
            found_by="The taint's key led to the rule, and no node had the condition that it "
            "asks for.",
            hints=(
                f"Some of `{app.name}` is not running. Which taint keeps it off a node, and who "
                "put it there?",
                f"Find the rule with that key, and look for its condition on `{node}`.",
                "The statement has no such rule. Its taints go when it does.",
            ),
            repair=f"kubectl delete nodereadinessrule {RULE}",
            other_repair="\n".join(
                [
                    self.kubectl.patch(f"nrr/{RULE} --type=merge", {"spec": {"dryRun": True}}),
                    f"kubectl taint nodes -l pool={self.pool.name} {KEY}-",
                ]
            ),
            wrong_repair=f"kubectl taint node {node} {KEY}-",
        )

    def _wait(self, scene: Scene) -> None:
        scene.wait(lambda now: all(map(now.readiness_rules().taint, self.pool.nodes)), "taints")
