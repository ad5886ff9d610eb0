"""A workload runs on GPU nodes without requesting any GPU."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage

GPU = "nvidia.com/gpu"


class GpuRequestDropped(Fault):
    stage = Stage.RUNNING
    fields = ("resources",)

    def applies(self) -> bool:
        return self.app.gpus > 0

    def alert(self) -> str:
        return f"`{self.app.name}` is many times slower than last week."

    def inject(self, manifests: Manifests) -> None:
        del manifests.container(self.app)["resources"]["limits"][GPU]

    def symptom(self, cluster: Snapshot) -> object:
        return self.health(cluster).of(self.app).is_available()

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).has_its_resources()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        return Guide(
            cause=f"`{app.name}` requested no GPU. A toleration gets a pod onto the node, but "
            "only a request gives it a card.",
            found_by=f"Its pods were running, and their `Limits` had no `{GPU}`.",
            hints=(
                f"`{app.name}` is running. Has it been given all that the statement says?",
                f"Read `Limits` in `{kubectl.pods()}`.",
                "A GPU is requested by its limit.",
            ),
            repair=kubectl.workload("set resources", f"--limits={GPU}={app.gpus}"),
            other_repair=kubectl.patch_container({"resources": {"limits": {GPU: app.gpus}}}),
            wrong_repair=kubectl.restart(),
        )
