"""A card has taken the exporter down, so the node's health is unknown."""

from collections.abc import Iterator

from kubelings.checking import Goal, Guide, Manifests, NodeFault, Snapshot


class ExporterOutage(NodeFault):
    def applies(self) -> bool:
        return self.pool.has_gpus

    def inject(self, manifests: Manifests) -> None:
        manifests.before.append({"gpu": {"node": self.node, "card": 0, "outage": "http-500"}})

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).gpus_are_in_service()

    def guide(self) -> Guide:
        app, node = self.app, self.node
        return Guide(
            cause=f"A card on `{node}` made the exporter answer with errors. With no metrics to "
            "judge, the reporter fails the node.",
            found_by="The condition's reason was about the endpoint and named no metric, and "
            f"`kubelings gpu scrape {node}` failed too.",
            hints=(
                f"`{app.name}` is short of a pod. What has become of its GPU nodes?",
                f"Read the GPU condition's reason on `{node}`, and try `kubelings gpu scrape "
                f"{node}`.",
                "A new exporter pod meets the same card. Repair the node's cards.",
            ),
            repair=f"kubelings gpu heal {node}",
            other_repair=f"kubelings gpu heal {node} --card 0",
            wrong_repair="kubectl -n kube-system rollout restart daemonset dcgm-exporter",
        )
