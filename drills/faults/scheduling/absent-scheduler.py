"""A workload waits for a scheduler that does not run."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage, node_of


class AbsentScheduler(Fault):
    stage = Stage.QUEUE

    def inject(self, manifests: Manifests) -> None:
        manifests.pod_spec(self.app)["schedulerName"] = "batch-scheduler"

    def symptom(self, cluster: Snapshot) -> object:
        return (pods := self.app.on(cluster).pods) and not any(map(node_of, pods))

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_placed()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        return Guide(
            cause=f"`{app.name}` named `batch-scheduler`, which does not run here, and the "
            "default scheduler leaves such pods alone.",
            found_by="Its pods were `Pending` with no event and no `PodScheduled` condition, so "
            "no scheduler had tried them.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                "Its pods have no events. Whose job is it to schedule them?",
                "Give the template back to the default scheduler.",
            ),
            repair=kubectl.patch_pod({"schedulerName": None}),
            other_repair=kubectl.patch_pod({"schedulerName": "default-scheduler"}),
            wrong_repair=kubectl.patch_pod({"schedulerName": "kube-scheduler"}),
        )
