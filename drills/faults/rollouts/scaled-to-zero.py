"""A workload was scaled to 0, and never scaled back."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class ScaledToZero(Fault):
    stage = Stage.CONTROLLER

    def inject(self, manifests: Manifests) -> None:
        manifests.workload(self.app)["spec"]["replicas"] = 0

    def symptom(self, cluster: Snapshot) -> object:
        return not self.app.on(cluster).pods

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_available()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        return Guide(
            cause=f"`{app.name}` had been scaled to 0. Its controller had all that it wanted, so "
            "nothing reported an error.",
            found_by=f"`{kubectl.workload('get')}` showed `0/0`.",
            hints=(
                "Does each workload in the statement have its pods?",
                f"Look at `READY` in `{kubectl.workload('get')}`.",
                f"The statement gives it {app.pod_count}.",
            ),
            repair=kubectl.workload("scale", f"--replicas={app.pod_count}"),
            other_repair=kubectl.patch_spec({"replicas": app.pod_count}),
            wrong_repair=kubectl.restart(),
        )
