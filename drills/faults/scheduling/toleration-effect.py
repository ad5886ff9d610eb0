"""A toleration names the wrong effect."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage, toleration_for


class TolerationEffect(Fault):
    stage = Stage.SCHEDULING

    def applies(self) -> bool:
        return self.app.reserved_pool is not None

    def inject(self, manifests: Manifests) -> None:
        manifests.pod_spec(self.app)["tolerations"][0]["effect"] = "NoExecute"

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).unschedulable

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_placed()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        right = toleration_for(app.pools[0].taint)
        return Guide(
            cause=f"`{app.name}` tolerated its pool's taint with the effect `NoExecute`, and the "
            "taint's is `NoSchedule`. Neither covers the other.",
            found_by="The scheduler counted an untolerated taint, and the pod's `Tolerations` "
            "differed from it only in the effect.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                "A toleration matches by key, value and effect. Compare all three with the taint.",
                "Give the toleration the taint's effect.",
            ),
            repair=kubectl.patch_pod({"tolerations": [right]}),
            other_repair=kubectl.patch_pod({"tolerations": [right | {"effect": ""}]}),
            wrong_repair=kubectl.patch_pod(
                {"tolerations": [right | {"effect": "PreferNoSchedule"}]}
            ),
        )
