"""A claim asks for a storage class that its volume is not in."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class ClaimClass(Fault):
    stage = Stage.SCHEDULING
    fields = ("storage",)

    def applies(self) -> bool:
        return self.app.has_volume

    def inject(self, manifests: Manifests) -> None:
        manifests.find("PersistentVolumeClaim", self.app.claim, self.app.namespace)["spec"][
            "storageClassName"
        ] = "fast-ssd"

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).unschedulable

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).has_its_data()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl

        def create_claim(name: str) -> str:
            claim = Manifests(self.system).find("PersistentVolumeClaim", app.claim, app.namespace)
            return kubectl.create(claim | {"metadata": {"name": name, "namespace": app.namespace}})

        return Guide(
            cause=f"Claim `{app.claim}` asked for the class `fast-ssd`, and `{app.volume}` is in "
            "`local-disk`, so the two could not bind.",
            found_by="The scheduler waited for an unbound claim, and the claim's events said "
            "`VolumeMismatch`.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                f"Read `{kubectl('describe pvc')}`, and compare it with `kubectl get pv`.",
                "A claim's class cannot be changed. This one was never bound, so it is safe to "
                "make again.",
            ),
            repair="\n".join([kubectl(f"delete pvc {app.claim}"), create_claim(app.claim)]),
            other_repair=kubectl.patch(
                f"pv/{app.volume}", {"spec": {"storageClassName": "fast-ssd"}}
            ),
            wrong_repair=kubectl.patch_pod(
                {"volumes": [{"name": "data", "persistentVolumeClaim": None, "emptyDir": {}}]}
            ),
        )
