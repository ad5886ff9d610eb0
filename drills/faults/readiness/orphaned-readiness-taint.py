"""A rule that has gone left its taint behind."""

from collections.abc import Iterator

from kubelings.checking import Goal, Guide, Manifests, NodeFault, Snapshot

KEY = "readiness.k8s.io/StorageDriverReady"


class OrphanedReadinessTaint(NodeFault):
    def applies(self) -> bool:
        return any(pool.has_agents for pool in self.system.pools)

    def inject(self, manifests: Manifests) -> None:
        manifests.nodes[self.node]["taints"].append(f"{KEY}=pending:NoSchedule")

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).node_is_as_stated(self.node)

    def guide(self) -> Guide:
        app, node, kubectl = self.app, self.node, self.kubectl
        return Guide(
            cause=f"`{node}` had a readiness taint that no rule owns, so no controller would "
            "ever lift it.",
            found_by=f"`kubectl get nodereadinessrules -o yaml` had no rule with the key `{KEY}`.",
            hints=(
                f"Some of `{app.name}` is not running. Which taint keeps it off a node, and who "
                "put it there?",
                "Look for that taint's key in `kubectl get nodereadinessrules -o yaml`.",
                "No rule owns it, so for once it is right to remove a readiness taint by hand.",
            ),
            repair=f"kubectl taint node {node} {KEY}-",
            other_repair=f"kubectl taint node {node} {KEY}:NoSchedule-",
            wrong_repair=kubectl.patch_pod({"tolerations": [{"key": KEY, "operator": "Exists"}]}),
        )
