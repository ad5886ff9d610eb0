"""A pod requests more GPUs than any node has."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Obj, Snapshot, Stage

GPU = "nvidia.com/gpu"


class TooManyGpus(Fault):
    stage = Stage.SCHEDULING
    fields = ("resources",)

    def applies(self) -> bool:
        return self.app.gpus > 0

    def inject(self, manifests: Manifests) -> None:
        manifests.container(self.app)["resources"]["limits"][GPU] = 8

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).unschedulable

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_available()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl

        def set_gpus(amounts: Obj) -> str:
            return kubectl.patch_container({"resources": {"requests": amounts, "limits": amounts}})

        return Guide(
            cause=f"Each pod of `{app.name}` requested 8 GPUs. A pod's GPUs must all be on one "
            "node, and a node has 4.",
            found_by=f"The message said `Insufficient {GPU}`, and the request was more than any "
            "node's allocatable.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                "Compare its GPU limit with the statement, and with what one node has.",
                f"A pod of it needs {app.gpus}.",
            ),
            repair=set_gpus({GPU: app.gpus}),
            other_repair=kubectl.workload("set resources", f"--limits={GPU}={app.gpus}"),
            wrong_repair=set_gpus({GPU: None}),
        )
