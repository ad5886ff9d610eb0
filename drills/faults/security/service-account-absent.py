"""A workload's ServiceAccount has been deleted."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage, manifest


class ServiceAccountAbsent(Fault):
    stage = Stage.ADMISSION
    fields = ("permissions",)

    def applies(self) -> bool:
        return bool(self.app.reads) and self.app.kind == "Deployment"

    def inject(self, manifests: Manifests) -> None:
        manifests.objects.remove(
            manifests.find("ServiceAccount", self.app.name, self.app.namespace)
        )

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).is_refused("service account")

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).has_its_permissions()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        return Guide(
            cause=f"ServiceAccount `{app.name}` did not exist, and the API server refuses a pod "
            "that names a missing one.",
            found_by="There were no pods to describe. The refusal was in the ReplicaSet's events.",
            hints=(
                f"`{app.name}` has no pods at all. What creates them, and what does that say?",
                f"Read the events in `{kubectl('describe replicasets')}`.",
                "Create it; its binding is still there. The ReplicaSet waits longer after each "
                "refusal, so a restart saves time.",
            ),
            repair="\n".join([kubectl(f"create serviceaccount {app.name}"), kubectl.restart()]),
            other_repair="\n".join(
                [
                    kubectl.create(manifest("ServiceAccount", app.name, app.namespace)),
                    kubectl.restart(),
                ]
            ),
            wrong_repair=kubectl.workload("set serviceaccount", "default"),
        )
