"""A StatefulSet's partition holds its pod at the old release."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Scene, Snapshot, Stage, dig


class PartitionLeftSet(Fault):
    stage = Stage.CONTROLLER
    is_exclusive = True

    def applies(self) -> bool:
        return self.app.kind == "StatefulSet"

    def alert(self) -> str:
        return (
            f"Last night's release was reported as done, but `{self.app.name}` still has the bug "
            "that it fixed."
        )

    def inject(self, manifests: Manifests) -> None:
        manifests.variable(self.app, "RELEASE")["value"] = "1.0"
        manifests.after.append(self._release)

    def symptom(self, cluster: Snapshot) -> object:
        workload = self.app.on(cluster)
        is_seen = dig(workload.obj, "status", "observedGeneration") == 2
        return is_seen and not workload.runs_with("main", "RELEASE", self.system.site.release)

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_available()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        return Guide(
            cause=f"`{app.name}` had `partition: 1`, which updates only the pods from ordinal 1 "
            "up. Its only pod is 0.",
            found_by="The pod's `RELEASE` differed from the template's, and `kubectl describe` "
            "showed the partition.",
            hints=(
                f"Which release do the pods of `{app.name}` run, and which does its template have?",
                f"Read `Update Strategy` in `{kubectl.workload('describe')}`.",
                "Lower the partition. Below it, even a deleted pod comes back at the old revision.",
            ),
            repair=kubectl.patch_spec({"updateStrategy": {"rollingUpdate": {"partition": 0}}}),
            other_repair=kubectl.patch_spec({"updateStrategy": None}),
            wrong_repair=kubectl.pods("delete"),
        )

    def _release(self, scene: Scene) -> None:
        app = self.app
        scene.wait(lambda now: app.on(now).has_ready(app.pod_count), f"the pods of {app.name}")
        released = Manifests(self.system).workload(app)
        released["spec"]["updateStrategy"] = {"rollingUpdate": {"partition": 1}}
        scene.apply(released)
