"""A rebuilt node came back with the wrong pool label."""

from collections.abc import Iterator

from kubelings.checking import Goal, Guide, Manifests, NodeFault, Snapshot


class PoolLabelWrong(NodeFault):
    def applies(self) -> bool:
        return self.app.reserved_pool is not None

    def inject(self, manifests: Manifests) -> None:
        manifests.nodes[self.node]["labels"]["pool"] = "default"

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).node_is_as_stated(self.node)

    def guide(self) -> Guide:
        app, node, kubectl = self.app, self.node, self.kubectl
        return Guide(
            cause=f"`{node}` was labelled `pool=default`, so the `nodeSelector` of `{app.name}` "
            "passed it over.",
            found_by="The scheduler counted a node that did not match the selector, and "
            "`kubectl get nodes -L pool` showed which.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                "Compare `kubectl get nodes -L pool` with the statement.",
                f"The selector is right, and the label on `{node}` is not.",
            ),
            repair=f"kubectl label node {node} pool={self.pool.name} --overwrite",
            other_repair=kubectl.patch(
                f"node/{node}", {"metadata": {"labels": {"pool": self.pool.name}}}
            ),
            wrong_repair=kubectl.patch_pod({"nodeSelector": {"pool": "default"}}),
        )
