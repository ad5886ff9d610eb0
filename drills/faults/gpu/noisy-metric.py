"""A harmless metric is tracked, so sound nodes are tainted."""

from collections.abc import Iterator, Sequence

from kubelings.checking import App, Goal, Guide, Manifests, NodeFault, Snapshot, manifest

OVERRIDE = "node-readiness-condition-gpu-metrics"
METRIC = "DCGM_FI_DEV_CORRECTABLE_REMAPPED_ROWS"


class NoisyMetric(NodeFault):
    def applies(self) -> bool:
        return self.pool.has_gpus

    def affects(self) -> Sequence[App]:
        return self.system.apps_on(*self.pool.nodes)

    def touches(self) -> set[str]:
        return {"override"}

    def inject(self, manifests: Manifests) -> None:
        data = {"metrics.yaml": f"additionalMetrics: [{METRIC}]\n"}
        manifests.before.insert(0, manifest("ConfigMap", OVERRIDE, "kube-system", data=data))

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).gpus_are_in_service()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        target = f"-n kube-system configmap/{OVERRIDE}"
        return Guide(
            cause=f"An override tracked `{METRIC}`. Any card that has swapped a row for a spare, "
            "as it is built to, then failed its node.",
            found_by="Every GPU node failed on the same metric, which is not among the defaults.",
            hints=(
                f"`{app.name}` is short of a pod. What has become of its GPU nodes?",
                "Is the metric in the GPU condition's message a default one? See the ConfigMaps "
                "in `kube-system`.",
                "The cards are sound. Stop tracking that metric.",
            ),
            repair=f"kubectl delete {target}",
            other_repair=kubectl.patch(target, {"data": {"metrics.yaml": "additionalMetrics: []"}}),
            wrong_repair="kubelings gpu heal --card 3 --replace",
        )
