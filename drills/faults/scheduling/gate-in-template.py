"""A template has a scheduling gate that nothing removes."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class GateInTemplate(Fault):
    stage = Stage.QUEUE

    def inject(self, manifests: Manifests) -> None:
        manifests.pod_spec(self.app)["schedulingGates"] = [{"name": "example.com/quota-check"}]

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).has_pod_in("SchedulingGated")

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_placed()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        removal = (
            """--type=json -p '[{"op": "remove", "path": "/spec/template/spec/schedulingGates"}]'"""
        )
        on_pods = """ -o name | xargs -I{} """ + kubectl.patch(
            "{}", {"spec": {"schedulingGates": None}}
        )
        return Guide(
            cause=f"Each pod of `{app.name}` was created with a scheduling gate, and no "
            "controller here removes it.",
            found_by="`kubectl get pods` showed `SchedulingGated`, and the gate was in the "
            "template.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                "Read the `STATUS` of its pods, and then the field that it refers to.",
                "Remove the gate from the template, or the next pod will wait too.",
            ),
            repair=kubectl.patch_pod({"schedulingGates": None}),
            other_repair=kubectl.workload("patch", removal),
            wrong_repair=kubectl.pods("get") + on_pods,
        )
