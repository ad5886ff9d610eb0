"""A card's memory is worn out, and only a new card will do."""

from collections.abc import Iterator

from kubelings.checking import Goal, Guide, Manifests, NodeFault, Snapshot

CARD = 2
METRIC = "DCGM_FI_DEV_ROW_REMAP_FAILURE"


class RowRemapFailure(NodeFault):
    def applies(self) -> bool:
        return self.pool.has_gpus

    def inject(self, manifests: Manifests) -> None:
        reading = {"card": CARD, "metric": METRIC, "value": 1, "lasting": True}
        manifests.before.append({"gpu": {"node": self.node} | reading})

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).gpus_are_in_service()

    def guide(self) -> Guide:
        app, node = self.app, self.node
        replace = f"kubelings gpu heal {node} --card {CARD} --replace"
        return Guide(
            cause=f"GPU {CARD} of `{node}` had failed to remap a bad row of memory, which no "
            "reset undoes.",
            found_by="The condition's message named the card, and the reading outlived a repair.",
            hints=(
                f"`{app.name}` is short of a pod. What has become of its GPU nodes?",
                f"The GPU condition of `{node}` names a card. Does a repair cure it?",
                "Replace that card, and only that one.",
            ),
            repair=replace,
            other_repair="\n".join([f"kubelings gpu heal {node}", replace]),
            wrong_repair=f"kubelings gpu heal {node} --card {CARD}",
        )
