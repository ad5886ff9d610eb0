"""A workload writes to an emptyDir in place of its volume."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class DataInEmptyDir(Fault):
    stage = Stage.RUNNING
    fields = ("storage",)

    def applies(self) -> bool:
        return self.app.has_volume

    def alert(self) -> str:
        return (
            f"`{self.app.name}` answers, but everything from before this morning seems to have "
            "gone."
        )

    def inject(self, manifests: Manifests) -> None:
        manifests.pod_spec(self.app)["volumes"][0] = {"name": "data", "emptyDir": {}}

    def symptom(self, cluster: Snapshot) -> object:
        return self.health(cluster).of(self.app).is_available()

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).has_its_data()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl

        def mount(claim: str) -> str:
            volume = {
                "name": "data",
                "emptyDir": None,
                "persistentVolumeClaim": {"claimName": claim},
            }
            return kubectl.patch_pod({"volumes": [volume]})

        second = {
            "volumes": [{"name": "disk", "persistentVolumeClaim": {"claimName": app.claim}}],
            "containers": [
                {"name": "main", "volumeMounts": [{"name": "disk", "mountPath": "/data"}]}
            ],
        }
        return Guide(
            cause=f"`{app.name}` had an `emptyDir` at `/data`, so it started afresh with every "
            f"pod. Its data was safe on `{app.volume}` all along.",
            found_by="The claim was bound, but its `Used By` was empty.",
            hints=(
                f"`{app.name}` is running. What has it got at `/data`?",
                f"Read `Volumes` in `{kubectl.pods()}`.",
                f"Mount the claim `{app.claim}` there.",
            ),
            repair=mount(app.claim),
            other_repair=kubectl.patch_pod(second),
            wrong_repair=kubectl.restart(),
        )
