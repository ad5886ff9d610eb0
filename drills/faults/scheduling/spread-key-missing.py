"""A topology spread constraint uses a label that no node has."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Obj, Snapshot, Stage


class SpreadKeyMissing(Fault):
    stage = Stage.SCHEDULING

    def applies(self) -> bool:
        return self.app.replicas > 1 and not self.app.is_on_each_node

    def inject(self, manifests: Manifests) -> None:
        manifests.pod_spec(self.app)["topologySpreadConstraints"] = [self._spread_by("zone")]

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).unschedulable

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_placed()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl

        def replace_with(constraint: Obj) -> str:
            return kubectl.patch_pod(
                {"topologySpreadConstraints": [constraint, {"$patch": "replace"}]}
            )

        return Guide(
            cause=f"`{app.name}` was spread over the label `zone`, and a node without the label "
            "takes none of its pods. The real key is `topology.kubernetes.io/zone`.",
            found_by="The scheduler's message said `missing required label`.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                "Compare the `topologyKey` of its spread constraint with `kubectl get nodes "
                "--show-labels`.",
                "Use the key that the nodes have.",
            ),
            repair=replace_with(self._spread_by("topology.kubernetes.io/zone")),
            other_repair=kubectl.patch_pod({"topologySpreadConstraints": None}),
            wrong_repair=replace_with(self._spread_by("kubernetes.io/zone")),
        )

    def _spread_by(self, key: str) -> Obj:
        selector = {"matchLabels": {"app": self.app.name}}
        rule = {"maxSkew": 1, "whenUnsatisfiable": "DoNotSchedule", "nodeTaintsPolicy": "Honor"}
        return rule | {"topologyKey": key, "labelSelector": selector}
