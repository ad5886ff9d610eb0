"""A DaemonSet updates only the pods that someone deletes."""

from collections.abc import Iterator
from typing import Self

from kubelings.checking import Fault, Goal, Guide, Manifests, Scene, Snapshot, Stage, System, dig


class UpdateOnDelete(Fault):
    stage = Stage.CONTROLLER
    is_exclusive = True

    @classmethod
    def candidates(cls, system: System) -> Iterator[Self]:
        return (cls(system, app) for app in system.apps if app.kind == "DaemonSet")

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
        one_by_one = " -o name | xargs -n 1 " + kubectl("delete")
        return Guide(
            cause=f"`{app.name}` had the update strategy `OnDelete`, so its new template applied "
            "only to pods yet to be created.",
            found_by=f"`{kubectl.workload('get')}` showed 0 under `UP-TO-DATE`.",
            hints=(
                f"Which release do the pods of `{app.name}` run, and which does its template have?",
                f"Read `updateStrategy` in `{kubectl.workload('get', '-o yaml')}`.",
                "Have it roll by itself, or delete its pods one at a time.",
            ),
            repair=kubectl.patch_spec({"updateStrategy": {"type": "RollingUpdate"}}),
            other_repair=kubectl.pods("get") + one_by_one,
            wrong_repair=kubectl.restart(),
        )

    def _release(self, scene: Scene) -> None:
        app = self.app
        scene.wait(lambda now: app.on(now).has_ready(app.pod_count), f"the pods of {app.name}")
        released = Manifests(self.system).workload(app)
        released["spec"]["updateStrategy"] = {"type": "OnDelete", "rollingUpdate": None}
        scene.apply(released)
