"""A hostPort allows fewer pods than the workload needs."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class HostPortClash(Fault):
    stage = Stage.SCHEDULING
    fields = ("ports",)

    def applies(self) -> bool:
        return (
            bool(self.app.port)
            and self.app.pod_count > len(self.app.nodes)
            and not self.system.quota_of(self.app)
        )

    def inject(self, manifests: Manifests) -> None:
        manifests.container(self.app)["ports"][0]["hostPort"] = 31080

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).unschedulable

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_available()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl

        def host_port(number: int | None) -> str:
            return kubectl.patch_container(
                {"ports": [{"containerPort": app.port, "hostPort": number}]}
            )

        return Guide(
            cause=f"Each pod of `{app.name}` took a `hostPort`, so a node had room for only one.",
            found_by="The scheduler's message said that the nodes had no free ports.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                f"Read the `FailedScheduling` message in `{kubectl.pods()}`. What can a node "
                "give to only one pod?",
                "It is reached by its Service, so it needs no `hostPort`.",
            ),
            repair=host_port(None),
            other_repair=host_port(0),
            wrong_repair=kubectl.workload("scale", f"--replicas={len(app.nodes)}"),
        )
