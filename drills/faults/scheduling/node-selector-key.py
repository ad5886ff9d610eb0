"""A nodeSelector asks for a label that no node has."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class NodeSelectorKey(Fault):
    stage = Stage.SCHEDULING

    def applies(self) -> bool:
        return self.app.reserved_pool is not None

    def inject(self, manifests: Manifests) -> None:
        manifests.pod_spec(self.app)["nodeSelector"] = {"node-pool": self.app.pools[0].name}

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).unschedulable

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_placed()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        pool = app.pools[0].name
        term = {"matchExpressions": [{"key": "pool", "operator": "In", "values": [pool]}]}
        required = {"requiredDuringSchedulingIgnoredDuringExecution": {"nodeSelectorTerms": [term]}}
        return Guide(
            cause=f"`{app.name}` selected `node-pool={pool}`, and the label's key is `pool`.",
            found_by="No node matched its selector, and `kubectl get nodes -l node-pool` found "
            "nothing.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                "Try the pod's `Node-Selectors` on the nodes, with `kubectl get nodes -l`.",
                "Correct the key. With no selector at all, it could leave its pool.",
            ),
            repair=kubectl.patch_pod({"nodeSelector": {"node-pool": None, "pool": pool}}),
            other_repair=kubectl.patch_pod(
                {"nodeSelector": None, "affinity": {"nodeAffinity": required}}
            ),
            wrong_repair=kubectl.patch_pod({"nodeSelector": None}),
        )
