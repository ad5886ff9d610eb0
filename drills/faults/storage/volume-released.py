"""A volume is still reserved for a claim that was deleted and made again."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage

EARLIER_UID = "5d1c0e7a-3b52-4c9e-9f41-7a60d2b8c113"


class VolumeReleased(Fault):
    stage = Stage.SCHEDULING
    fields = ("storage",)

    def applies(self) -> bool:
        return self.app.has_volume

    def inject(self, manifests: Manifests) -> None:
        earlier = {"name": self.app.claim, "namespace": self.app.namespace, "uid": EARLIER_UID}
        manifests.find("PersistentVolume", self.app.volume)["spec"]["claimRef"] = earlier

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).unschedulable

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).has_its_data()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        target = f"pv/{app.volume}"
        return Guide(
            cause=f"`{app.volume}` was `Released`: its `claimRef` had the UID of an earlier "
            "claim of the same name. `Retain` had kept the data, and the reservation with "
            "it.",
            found_by="The claim was `Pending`, and `kubectl get pv` showed the volume as "
            "`Released`.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                "Look at `STATUS` in `kubectl get pv`, and then at the volume's `claimRef`.",
                "Remove the old UID. The name alone keeps the volume for the new claim.",
            ),
            repair=kubectl.patch(target, {"spec": {"claimRef": {"uid": None}}}),
            other_repair=kubectl.patch(target, {"spec": {"claimRef": None}}),
            wrong_repair=f"kubectl delete {target} --wait=false",
        )
