"""A pod requests another vendor's GPUs."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Obj, Snapshot, Stage

GPU = "nvidia.com/gpu"
OTHER = "amd.com/gpu"


class WrongGpuVendor(Fault):
    stage = Stage.SCHEDULING
    fields = ("resources",)

    def applies(self) -> bool:
        return self.app.gpus > 0

    def inject(self, manifests: Manifests) -> None:
        limits = manifests.container(self.app)["resources"]["limits"]
        limits[OTHER] = limits.pop(GPU)

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).unschedulable

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).has_its_resources()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl

        def set_gpus(amounts: Obj) -> str:
            return kubectl.patch_container({"resources": {"requests": amounts, "limits": amounts}})

        return Guide(
            cause=f"`{app.name}` requested `{OTHER}`. To the scheduler that is just a name, and "
            "no node offers it.",
            found_by=f"The message said `Insufficient {OTHER}`, and the nodes' `Allocatable` had "
            f"only `{GPU}`.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                "Compare the resource that it lacks with `Allocatable` on a GPU node.",
                f"Request `{GPU}` in its place.",
            ),
            repair=set_gpus({OTHER: None, GPU: app.gpus}),
            other_repair=set_gpus({OTHER: 0, GPU: app.gpus}),
            wrong_repair=set_gpus({OTHER: None}),
        )
