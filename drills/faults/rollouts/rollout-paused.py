"""A Deployment is paused, so its new template never rolls out."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Scene, Snapshot, Stage, dig


class RolloutPaused(Fault):
    stage = Stage.CONTROLLER
    is_exclusive = True

    def applies(self) -> bool:
        return self.app.kind == "Deployment"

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
            cause=f"`{app.name}` was paused. A paused Deployment accepts changes to its "
            "template, and acts on none.",
            found_by="`UP-TO-DATE` was 0 with every pod ready, and `kubectl describe` gave the "
            "reason `DeploymentPaused`.",
            hints=(
                f"Which release do the pods of `{app.name}` run, and which does its template have?",
                f"Read the conditions in `{kubectl.workload('describe')}`.",
                "Resume the rollout. Deleting pods only brings back the old ones.",
            ),
            repair=kubectl.workload("rollout resume"),
            other_repair=kubectl.patch_spec({"paused": False}),
            wrong_repair=kubectl.pods("delete"),
        )

    def _release(self, scene: Scene) -> None:
        app = self.app
        scene.wait(lambda now: app.on(now).has_ready(app.pod_count), f"the pods of {app.name}")
        released = Manifests(self.system).workload(app)
        released["spec"]["paused"] = True
        scene.apply(released)
