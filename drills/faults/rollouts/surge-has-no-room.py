"""A rollout must add a pod first, and no node can take one."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Scene, Snapshot, Stage


class SurgeHasNoRoom(Fault):
    stage = Stage.CONTROLLER
    is_exclusive = True

    def applies(self) -> bool:
        return self.app.is_on_each_node

    def alert(self) -> str:
        return (
            f"Last night's release was reported as done, but `{self.app.name}` still has the bug "
            "that it fixed."
        )

    def inject(self, manifests: Manifests) -> None:
        manifests.variable(self.app, "RELEASE")["value"] = "1.0"
        manifests.after.append(self._release)

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).unschedulable

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_available()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl

        def allow(surge: int, unavailable: int | str) -> str:
            limits = {"maxSurge": surge, "maxUnavailable": unavailable}
            return kubectl.patch_spec({"strategy": {"rollingUpdate": limits}})

        return Guide(
            cause=f"`{app.name}` allows one pod on a node and fills its pool, and with "
            "`maxUnavailable: 0` no old pod could go before a new one was ready.",
            found_by="One new pod was `Pending` beside the old ones, and the strategy said why "
            "none of them made way.",
            hints=(
                f"Which release do the pods of `{app.name}` run, and which does its template have?",
                "Why is the new pod `Pending`, and what does the Deployment's strategy wait for?",
                "Let the rollout take one pod away first.",
            ),
            repair=allow(0, 1),
            other_repair=allow(1, "50%"),
            wrong_repair=kubectl.workload("rollout undo"),
        )

    def _release(self, scene: Scene) -> None:
        app = self.app
        scene.wait(lambda now: app.on(now).has_ready(app.pod_count), f"the pods of {app.name}")
        released = Manifests(self.system).workload(app)
        released["spec"]["strategy"] = {"rollingUpdate": {"maxSurge": 1, "maxUnavailable": 0}}
        scene.apply(released)
