"""A CPU request has lost its `m`."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class CpuWithoutUnit(Fault):
    stage = Stage.SCHEDULING
    fields = ("resources",)

    def applies(self) -> bool:
        return not self.system.quota_of(self.app)

    def inject(self, manifests: Manifests) -> None:
        manifests.container(self.app)["resources"]["requests"]["cpu"] = str(self.app.millicores)

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).unschedulable

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_available()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        return Guide(
            cause=f"`{app.name}` requested {app.millicores} whole CPUs, where {app.millicores}m "
            "was meant.",
            found_by="The message said `Insufficient cpu` of nodes that were nearly empty, "
            "which points to the pod.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                "Compare its requests with the statement, and mind the units.",
                "A bare number is whole cores, and `m` makes it thousandths.",
            ),
            repair=kubectl.workload("set resources", f"--requests=cpu={app.millicores}m"),
            other_repair=kubectl.workload(
                "set resources", f"--requests=cpu={(app.millicores + 10) / 1000}"
            ),
            wrong_repair=kubectl.workload("set resources", "--requests=cpu=1m"),
        )
