"""A pod refers to a claim that does not exist."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class ClaimName(Fault):
    stage = Stage.SCHEDULING
    fields = ("storage",)

    def applies(self) -> bool:
        return self.app.has_volume

    def inject(self, manifests: Manifests) -> None:
        manifests.pod_spec(self.app)["volumes"][0]["persistentVolumeClaim"]["claimName"] = "data"

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).unschedulable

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

        path = "/spec/template/spec/volumes/0/persistentVolumeClaim/claimName"
        replace = (
            f"""--type=json -p '[{{"op": "add", "path": "{path}", "value": "{app.claim}"}}]'"""
        )
        return Guide(
            cause=f"`{app.name}` referred to the claim `data`, and its claim is `{app.claim}`.",
            found_by="The scheduler's message said that the claim was not found.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                f"Compare the claim in the scheduler's message with `{kubectl('get pvc')}`.",
                f"Refer to the claim that is bound to `{app.volume}`.",
            ),
            repair=mount(app.claim),
            other_repair=kubectl.workload("patch", replace),
            wrong_repair=kubectl.patch_pod(
                {"volumes": [{"name": "data", "persistentVolumeClaim": None, "emptyDir": {}}]}
            ),
        )
