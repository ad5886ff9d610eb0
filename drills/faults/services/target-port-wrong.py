"""A Service forwards to a port on which nothing listens."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class TargetPortWrong(Fault):
    stage = Stage.SERVICE

    def applies(self) -> bool:
        return self.app.port > 0

    def inject(self, manifests: Manifests) -> None:
        manifests.find("Service", self.app.name, self.app.namespace)["spec"]["ports"][0][
            "targetPort"
        ] = 80

    def symptom(self, cluster: Snapshot) -> object:
        return self.health(cluster).of(self.app).is_available()

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_reachable()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl

        def forward_to(port: int | str) -> str:
            ports = [{"port": 80, "targetPort": port}]
            return kubectl.patch(f"service/{app.name}", {"spec": {"ports": ports}})

        return Guide(
            cause=f"Service `{app.name}` forwarded to port 80, and its pods listen on "
            f"{app.port}. Nothing checks that the two agree.",
            found_by=f"It had endpoints, but `{kubectl('get endpointslices')}` showed them with "
            "the wrong port.",
            hints=(
                f"The pods of `{app.name}` look well. Can its callers reach them?",
                f"Compare `PORTS` in `{kubectl('get endpointslices')}` with the statement.",
                "`port` is what callers use, and `targetPort` is the pod's.",
            ),
            repair=forward_to(app.port),
            other_repair=forward_to("http"),
            wrong_repair=forward_to("web"),
        )
