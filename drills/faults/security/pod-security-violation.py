"""A template asks for more than its namespace's security level allows."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class PodSecurityViolation(Fault):
    stage = Stage.ADMISSION

    def applies(self) -> bool:
        return self.system.quota_of(self.app) > 0

    def inject(self, manifests: Manifests) -> None:
        manifests.pod_spec(self.app)["hostPID"] = True

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).is_refused("PodSecurity")

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_available()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        relax = f"kubectl label namespace {app.namespace} pod-security.kubernetes.io/enforce-"
        return Guide(
            cause=f"`{app.name}` had `hostPID: true`, which the `baseline` level forbids.",
            found_by="The ReplicaSet's events said `violates PodSecurity`, and named the field.",
            hints=(
                f"`{app.name}` has no pods at all. What creates them, and what does that say?",
                f"Read the events in `{kubectl('describe replicasets')}`.",
                "It has no need to see the node's processes, and the namespace keeps its level.",
            ),
            repair=kubectl.patch_pod({"hostPID": None}),
            other_repair=kubectl.patch_pod({"hostPID": False}),
            wrong_repair="\n".join([relax, kubectl.restart()]),
        )
