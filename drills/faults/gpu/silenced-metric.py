"""A disabled metric hides a card that corrupts its results."""

from collections.abc import Iterator, Sequence

from kubelings.checking import App, Goal, Guide, Manifests, NodeFault, Snapshot, Stage, manifest

OVERRIDE = "node-readiness-condition-gpu-metrics"
METRIC = "DCGM_FI_DEV_ECC_DBE_VOL_TOTAL"


class SilencedMetric(NodeFault):
    stage = Stage.AUDIT

    def applies(self) -> bool:
        return self.pool.has_gpus

    def affects(self) -> Sequence[App]:
        return []

    def touches(self) -> set[str]:
        return {self.node, "override"}

    def alert(self) -> str:
        return "The training loss has turned to NaN twice today, and no alarm went off."

    def inject(self, manifests: Manifests) -> None:
        data = {"metrics.yaml": f"# Kept paging at night.\ndisabledMetrics: [{METRIC}]\n"}
        manifests.before.insert(0, manifest("ConfigMap", OVERRIDE, "kube-system", data=data))
        manifests.before.append(
            {"gpu": {"node": self.node, "card": 0, "metric": METRIC, "value": 4}}
        )

    def symptom(self, cluster: Snapshot) -> object:
        return not cluster.gpu_health().tracks(METRIC)

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).gpus_are_in_service()

    def guide(self) -> Guide:
        node, kubectl = self.node, self.kubectl
        heal = f"kubelings gpu heal {node} --card 0"
        emptied = kubectl.patch(
            f"-n kube-system configmap/{OVERRIDE}", {"data": {"metrics.yaml": ""}}
        )
        return Guide(
            cause=f"GPU 0 of `{node}` had uncorrectable memory errors, and an override had "
            "disabled the metric that shows them.",
            found_by=f"The condition was True, but `kubelings gpu scrape {node}` had the errors, "
            "and the ConfigMap in `kube-system` said why they were ignored.",
            hints=(
                "The GPU conditions know only of the metrics that are tracked. Are they all?",
                "Look for an override in `kubectl -n kube-system get configmaps`.",
                "Track the metric again, and repair the card that it then finds.",
            ),
            repair="\n".join([f"kubectl -n kube-system delete configmap {OVERRIDE}", heal]),
            other_repair="\n".join([heal, emptied]),
            wrong_repair=heal,
        )
