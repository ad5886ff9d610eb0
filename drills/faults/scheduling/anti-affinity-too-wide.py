"""Pod anti-affinity uses a topology that all nodes share."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage

REQUIRED = "requiredDuringSchedulingIgnoredDuringExecution"


class AntiAffinityTooWide(Fault):
    stage = Stage.SCHEDULING
    is_exclusive = True

    def applies(self) -> bool:
        return self.app.is_on_each_node

    def inject(self, manifests: Manifests) -> None:
        [term] = manifests.pod_spec(self.app)["affinity"]["podAntiAffinity"][REQUIRED]
        term["topologyKey"] = "pool"

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).unschedulable

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_placed()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl

        def apart_by(key: str) -> str:
            term = {"labelSelector": {"matchLabels": {"app": app.name}}, "topologyKey": key}
            template = {"spec": {"affinity": {"podAntiAffinity": {REQUIRED: [term]}}}}
            strategy = {"rollingUpdate": {"maxUnavailable": "100%"}}
            return kubectl.patch_spec({"template": template, "strategy": strategy})

        return Guide(
            cause=f"`{app.name}` allowed one pod for each value of the label `pool`, so one for "
            "its whole pool. The running pod's rule also held off any corrected pod, so it had to "
            "go first.",
            found_by="One pod ran, and the scheduler turned the other down for anti-affinity on "
            "a node that had none.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                "Which nodes count as one place, by the `topologyKey` of its anti-affinity?",
                "The key should be `kubernetes.io/hostname`. The running pod has the old rule, "
                "which holds the new ones off, so the rollout must be allowed to remove it first.",
            ),
            repair=apart_by("kubernetes.io/hostname"),
            other_repair=apart_by("topology.kubernetes.io/zone"),
            wrong_repair=kubectl.patch_pod({"affinity": {"podAntiAffinity": None}}),
        )
