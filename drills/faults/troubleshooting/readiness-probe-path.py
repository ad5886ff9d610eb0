"""A readiness probe asks for a page that is not there."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class ReadinessProbePath(Fault):
    stage = Stage.RUNNING
    needs_containers = True

    def applies(self) -> bool:
        return self.app.port > 0

    def inject(self, manifests: Manifests) -> None:
        manifests.container(self.app)["readinessProbe"]["httpGet"]["path"] = "/ready"

    def symptom(self, cluster: Snapshot) -> object:
        events = (
            each for pod in self.app.on(cluster).pods for each in cluster.events(pod, "Unhealthy")
        )
        return any("404" in each["message"] for each in events)

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_available()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        by_tcp = {"httpGet": None, "tcpSocket": {"port": app.port}}
        return Guide(
            cause=f"The readiness probe of `{app.name}` asked for `/ready`, and the program "
            "serves `/healthz`. It ran, and its Service left it out.",
            found_by="Its pods were `Running` at `0/1`, with `Unhealthy` events that gave the "
            "status 404.",
            hints=(
                f"The pods of `{app.name}` are `Running`. Are they Ready?",
                f"Read the events in `{kubectl.pods()}`. Its command shows which page it serves.",
                "Correct the path, and keep the probe.",
            ),
            repair=kubectl.patch_container({"readinessProbe": {"httpGet": {"path": "/healthz"}}}),
            other_repair=kubectl.patch_container({"readinessProbe": by_tcp}),
            wrong_repair=kubectl.patch_container({"readinessProbe": None}),
        )
