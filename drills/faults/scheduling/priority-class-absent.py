"""A template names a PriorityClass that does not exist."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class PriorityClassAbsent(Fault):
    stage = Stage.ADMISSION

    def applies(self) -> bool:
        return self.app.kind == "Deployment"

    def inject(self, manifests: Manifests) -> None:
        manifests.pod_spec(self.app)["priorityClassName"] = "business-critical"

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).is_refused("PriorityClass")

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_available()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        return Guide(
            cause=f"`{app.name}` named the PriorityClass `business-critical`, and the API server "
            "refuses a pod whose class does not exist.",
            found_by="There were no pods to describe. The refusal was in the ReplicaSet's events.",
            hints=(
                f"`{app.name}` has no pods at all. What creates them, and what does that say?",
                f"Read the events in `{kubectl('describe replicasets')}`.",
                "The statement asks for no priority, so remove the name, or else create the class.",
            ),
            repair=kubectl.patch_pod({"priorityClassName": None}),
            other_repair="\n".join(
                ["kubectl create priorityclass business-critical --value=1000", kubectl.restart()]
            ),
            wrong_repair=kubectl.restart(),
        )
