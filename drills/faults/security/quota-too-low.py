"""A tenant's quota is too low for even one pod."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class QuotaTooLow(Fault):
    stage = Stage.ADMISSION

    def applies(self) -> bool:
        return self.system.quota_of(self.app) > 0

    def inject(self, manifests: Manifests) -> None:
        quota = manifests.find("ResourceQuota", "budget", self.app.namespace)
        quota["spec"]["hard"]["requests.cpu"] = f"{self.system.quota_of(self.app) // 100}m"

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).is_refused("exceeded quota")

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).tenant_is_as_stated(self.app.namespace)

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        stated = f"{self.system.quota_of(app)}m"
        hard = {"spec": {"hard": {"requests.cpu": stated}}}
        delete = kubectl("delete quota budget")
        return Guide(
            cause=f"The quota of `{app.namespace}` was a hundredth of its {stated}, so every pod "
            "was refused.",
            found_by="The ReplicaSet's events said `exceeded quota`, and gave the limit.",
            hints=(
                f"`{app.name}` has no pods at all. What creates them, and what does that say?",
                f"Read the events in `{kubectl('describe replicasets')}`. Compare them with the "
                "statement.",
                "Set the quota as stated. The ReplicaSet waits longer after each refusal, so a "
                "restart saves time.",
            ),
            repair="\n".join([kubectl.patch("quota/budget", hard), kubectl.restart()]),
            other_repair="\n".join(
                [
                    delete,
                    kubectl(f"create quota budget --hard=requests.cpu={stated}"),
                    kubectl.restart(),
                ]
            ),
            wrong_repair="\n".join([delete, kubectl.restart()]),
        )
