"""A taint from a finished maintenance is still on a node."""

from collections.abc import Iterator

from kubelings.checking import Goal, Guide, Manifests, NodeFault, Snapshot, toleration_for

TAINT = "maintenance=kernel-upgrade:NoSchedule"


class LeftoverTaint(NodeFault):
    def inject(self, manifests: Manifests) -> None:
        manifests.nodes[self.node]["taints"].append(TAINT)

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).node_is_as_stated(self.node)

    def guide(self) -> Guide:
        app, node, kubectl = self.app, self.node, self.kubectl
        return Guide(
            cause=f"`{node}` still had the taint `{TAINT}`, which belongs to no pool.",
            found_by="The scheduler counted an untolerated taint, and `kubectl describe node "
            f"{node}` listed one more than the statement does.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                "Compare the taints in `kubectl describe nodes` with those in the statement.",
                "The taint is the mistake, so remove it and leave the tolerations alone.",
            ),
            repair=f"kubectl taint node {node} maintenance-",
            other_repair=f"kubectl taint node {node} {TAINT}-",
            wrong_repair=kubectl.patch_pod({"tolerations": [toleration_for(TAINT)]}),
        )
