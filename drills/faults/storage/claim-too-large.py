"""A claim asks for more than its volume holds."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class ClaimTooLarge(Fault):
    stage = Stage.SCHEDULING
    fields = ("storage",)

    def applies(self) -> bool:
        return self.app.has_volume

    def inject(self, manifests: Manifests) -> None:
        manifests.find("PersistentVolumeClaim", self.app.claim, self.app.namespace)["spec"][
            "resources"
        ]["requests"]["storage"] = "100Gi"

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).unschedulable

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).has_its_data()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl

        def create_claim(name: str) -> str:
            claim = Manifests(self.system).find("PersistentVolumeClaim", app.claim, app.namespace)
            return kubectl.create(claim | {"metadata": {"name": name, "namespace": app.namespace}})

        def mount(claim: str) -> str:
            volume = {
                "name": "data",
                "emptyDir": None,
                "persistentVolumeClaim": {"claimName": claim},
            }
            return kubectl.patch_pod({"volumes": [volume]})

        return Guide(
            cause=f"Claim `{app.claim}` asked for 100Gi, and `{app.volume}` has 10Gi.",
            found_by="The scheduler waited for an unbound claim, whose events said that the "
            "volume was too small.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                f"Read `{kubectl('describe pvc')}`, and compare it with `kubectl get pv`.",
                "Make the claim again, with the volume's size. Editing the volume's capacity "
                "adds no disk.",
            ),
            repair="\n".join([kubectl(f"delete pvc {app.claim}"), create_claim(app.claim)]),
            other_repair="\n".join([create_claim("data"), mount("data")]),
            wrong_repair=kubectl.patch(
                f"pv/{app.volume}", {"spec": {"capacity": {"storage": "100Gi"}}}
            ),
        )
