"""Pods wait for a readiness gate that no controller sets."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class ReadinessGateUnset(Fault):
    stage = Stage.RUNNING

    def inject(self, manifests: Manifests) -> None:
        manifests.pod_spec(self.app)["readinessGates"] = [
            {"conditionType": "example.com/registered"}
        ]

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).has_pod_in("Running but not ready")

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_available()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        return Guide(
            cause=f"`{app.name}` had a readiness gate for a load balancer's controller, and none "
            "runs here. Its containers were ready, and its pods never.",
            found_by="`kubectl get pods -o wide` showed `0/1` under `READINESS GATES`.",
            hints=(
                f"The pods of `{app.name}` are `Running`. Are they Ready?",
                f"Compare `ContainersReady` with `Ready` in `{kubectl.pods()}`.",
                "Nothing will set that condition, so take the gate out of the template.",
            ),
            repair=kubectl.patch_pod({"readinessGates": None}),
            other_repair=kubectl.patch_pod({"readinessGates": []}),
            wrong_repair=kubectl.patch_pod(
                {"readinessGates": [{"conditionType": "example.com/ready"}]}
            ),
        )
