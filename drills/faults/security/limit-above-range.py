"""A memory limit is above what the namespace allows."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class LimitAboveRange(Fault):
    stage = Stage.ADMISSION
    fields = ("resources",)

    def applies(self) -> bool:
        return self.system.quota_of(self.app) > 0

    def inject(self, manifests: Manifests) -> None:
        manifests.container(self.app)["resources"]["limits"]["memory"] = "1Gi"

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).is_refused("maximum memory")

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_available()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        return Guide(
            cause=f"`{app.name}` had a memory limit of 1Gi, and its namespace's LimitRange "
            "allows 512Mi. That is enforced on pods, so the Deployment itself was "
            "accepted.",
            found_by="The ReplicaSet's events gave both figures.",
            hints=(
                f"`{app.name}` has no pods at all. What creates them, and what does that say?",
                f"Read the events in `{kubectl('describe replicasets')}`.",
                "The LimitRange is as stated, so lower the limit.",
            ),
            repair=kubectl.workload("set resources", f"--limits=memory={app.mebibytes}Mi"),
            other_repair=kubectl.workload("set resources", "--limits=memory=512Mi"),
            wrong_repair="\n".join([kubectl("delete limitrange limits"), kubectl.restart()]),
        )
