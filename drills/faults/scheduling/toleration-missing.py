"""A workload has lost the toleration for its own pool."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage, toleration_for


class TolerationMissing(Fault):
    stage = Stage.SCHEDULING

    def applies(self) -> bool:
        return self.app.reserved_pool is not None

    def inject(self, manifests: Manifests) -> None:
        del manifests.pod_spec(self.app)["tolerations"]

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).unschedulable

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_placed()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        right = toleration_for(app.pools[0].taint)
        by_key = {"key": right["key"], "operator": "Exists"}
        return Guide(
            cause=f"`{app.name}` selected its pool, but did not tolerate the taint that reserves "
            "it.",
            found_by="In the scheduler's message, its own nodes were among those with an "
            "untolerated taint.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                f"Read the `FailedScheduling` message in `{kubectl.pods()}`. What keeps it out "
                "of its own pool?",
                f"Its template needs a toleration for `{app.pools[0].taint}`, and for nothing "
                "more.",
            ),
            repair=kubectl.patch_pod({"tolerations": [right]}),
            other_repair=kubectl.patch_pod({"tolerations": [by_key]}),
            wrong_repair=kubectl.patch_pod({"tolerations": [{"operator": "Exists"}]}),
        )
