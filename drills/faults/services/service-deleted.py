"""A workload's Service has been deleted."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage, manifest


class ServiceDeleted(Fault):
    stage = Stage.SERVICE

    def applies(self) -> bool:
        return self.app.port > 0

    def inject(self, manifests: Manifests) -> None:
        manifests.objects.remove(manifests.find("Service", self.app.name, self.app.namespace))

    def symptom(self, cluster: Snapshot) -> object:
        return self.health(cluster).of(self.app).is_available()

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_reachable()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        spec = {"selector": {"app": app.name}, "ports": [{"port": 80, "targetPort": app.port}]}
        return Guide(
            cause=f"Service `{app.name}` did not exist, so its name led nowhere.",
            found_by=f"`{kubectl('get services')}` lacked one that the statement has.",
            hints=(
                f"The pods of `{app.name}` look well. Can its callers reach them?",
                "Compare `kubectl get services -A` with the statement.",
                f"Create it, from port 80 to {app.port}.",
            ),
            repair=kubectl.create(manifest("Service", app.name, app.namespace, spec=spec)),
            other_repair=kubectl(f"create service clusterip {app.name} --tcp=80:{app.port}"),
            wrong_repair=kubectl(f"create service clusterip {app.name} --tcp={app.port}"),
        )
