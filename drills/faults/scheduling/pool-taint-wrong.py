"""A pool's taint has a value that its own pods do not tolerate."""

from collections.abc import Iterator

from kubelings.checking import Goal, Guide, Manifests, NodeFault, Snapshot


class PoolTaintWrong(NodeFault):
    def applies(self) -> bool:
        return self.pool.is_dedicated

    def inject(self, manifests: Manifests) -> None:
        manifests.nodes[self.node]["taints"] = [f"dedicated={self.pool.name.upper()}:NoSchedule"]

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).node_is_as_stated(self.node)

    def guide(self) -> Guide:
        app, node = self.app, self.node
        return Guide(
            cause=f"The taint on `{node}` had its value in capitals. A toleration's value must "
            "match exactly.",
            found_by=f"The scheduler counted an untolerated taint, though `{app.name}` has a "
            "toleration. Side by side, the two differed.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                f"Put the taint of `{node}` beside the pod's toleration, and compare each letter.",
                "The node differs from the statement, so the node is what to change.",
            ),
            repair=f"kubectl taint node {node} {self.pool.taint} --overwrite",
            other_repair=f"kubectl taint node {node} dedicated-\n"
            f"kubectl taint node {node} {self.pool.taint}",
            wrong_repair=f"kubectl taint node {node} dedicated-",
        )
