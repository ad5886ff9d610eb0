"""A workload must run beside one that no longer exists."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Obj, Snapshot, Stage


def beside(app_label: str) -> Obj:
    selector = {"matchLabels": {"app": app_label}}
    term = {"labelSelector": selector, "topologyKey": "kubernetes.io/hostname"}
    return {"podAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": [term]}}


class AffinityToAbsentPod(Fault):
    stage = Stage.SCHEDULING

    def inject(self, manifests: Manifests) -> None:
        manifests.pod_spec(self.app).setdefault("affinity", {}).update(beside("memcached"))

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).unschedulable

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_placed()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        no_terms: Obj = {"requiredDuringSchedulingIgnoredDuringExecution": []}
        return Guide(
            cause=f"`{app.name}` required a node with a `memcached` pod, and the system has none.",
            found_by="The scheduler's message named pod affinity, and the rule's selector "
            "matched no pod.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                "Try the selector of its `podAffinity` with `kubectl get pods -l`.",
                "The statement has no such workload, so the rule can go.",
            ),
            repair=kubectl.patch_pod({"affinity": {"podAffinity": None}}),
            other_repair=kubectl.patch_pod({"affinity": {"podAffinity": no_terms}}),
            wrong_repair=kubectl.patch_pod({"affinity": beside("redis")}),
        )
