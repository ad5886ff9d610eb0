"""A ConfigMap holds the address from another environment."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class StagingAddress(Fault):
    stage = Stage.RUNNING
    fields = ("UPSTREAM",)

    def applies(self) -> bool:
        return self.app.calls is not None

    def inject(self, manifests: Manifests) -> None:
        config = manifests.find("ConfigMap", self.app.config_map, self.app.namespace)
        config["data"]["upstream"] = self.app.upstream.rpartition(".")[0] + ".staging"

    def symptom(self, cluster: Snapshot) -> object:
        return self.health(cluster).of(self.app).is_available()

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).has_its_settings()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        correct = kubectl.patch(f"configmap/{app.config_map}", {"data": {"upstream": app.upstream}})
        return Guide(
            cause=f"`{app.config_map}` sent `{app.name}` to the namespace `staging`. A variable "
            "is copied when a container starts, so the pods had to be replaced too.",
            found_by="Kubernetes had no complaint. Only the value, beside the statement, showed "
            "it.",
            hints=(
                f"`{app.name}` is running. Is it calling what the statement says?",
                f"Read `{kubectl('get configmap')} {app.config_map} -o yaml`.",
                "Correct the address, and then give the pods a reason to read it.",
            ),
            repair="\n".join([correct, kubectl.restart()]),
            other_repair=kubectl.workload("set env", f"UPSTREAM={app.upstream}"),
            wrong_repair=correct,
        )
