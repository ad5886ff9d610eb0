"""A card has fallen off the bus, and a repair brings it back."""

from collections.abc import Iterator

from kubelings.checking import Goal, Guide, Manifests, NodeFault, Snapshot

CARD = 1


class XidError(NodeFault):
    def applies(self) -> bool:
        return self.pool.has_gpus

    def inject(self, manifests: Manifests) -> None:
        manifests.before.append({"gpu": {"node": self.node, "card": CARD, "xid": 79}})

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).gpus_are_in_service()

    def guide(self) -> Guide:
        app, node = self.app, self.node
        return Guide(
            cause=f"GPU {CARD} of `{node}` reported XID 79, so its condition was False and the "
            "rule tainted the node.",
            found_by="The taint led to the condition, whose message named the card and the metric.",
            hints=(
                f"`{app.name}` is short of a pod. What has become of its GPU nodes?",
                f"Read the GPU condition's message in `kubectl describe node {node}`.",
                "Repair that card. The taint then lifts itself.",
            ),
            repair=f"kubelings gpu heal {node} --card {CARD}",
            other_repair=f"kubelings gpu heal {node}",
            wrong_repair=f"kubelings gpu heal {node} --replace",
        )
