"""A template's nodeName is that of a node which has gone."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class PinnedToAbsentNode(Fault):
    stage = Stage.QUEUE
    fields = ("SCHEDULING",)

    def applies(self) -> bool:
        return self.app.kind == "Deployment"

    def inject(self, manifests: Manifests) -> None:
        manifests.pod_spec(self.app)["nodeName"] = "worker-7"

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).nodes == ["worker-7"]

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_placed()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        return Guide(
            cause=f"The template of `{app.name}` had `nodeName: worker-7`. That skips the "
            "scheduler, and there is no such node to run the pods.",
            found_by="`kubectl get pods -o wide` showed pods that were `Pending` and yet had a "
            "node.",
            hints=(
                f"Some of `{app.name}` is not running. Where are its pods?",
                f"Look at the `NODE` column of `{kubectl.pods('get')} -o wide`.",
                "Take `nodeName` out of the template, and let the scheduler choose.",
            ),
            repair=kubectl.patch_pod({"nodeName": None}),
            other_repair=kubectl.patch_pod({"nodeName": ""}),
            wrong_repair=kubectl.patch_pod({"nodeName": app.nodes[0]}),
        )
