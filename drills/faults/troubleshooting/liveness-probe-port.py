"""A liveness probe on the wrong port kills a healthy program."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Obj, Snapshot, Stage, dig, restarts_of


class LivenessProbePort(Fault):
    stage = Stage.RUNNING
    needs_containers = True

    def applies(self) -> bool:
        return self.app.port > 0

    def inject(self, manifests: Manifests) -> None:
        probe = {"tcpSocket": {"port": 9999}, "periodSeconds": 1, "failureThreshold": 3}
        manifests.container(self.app)["livenessProbe"] = probe

    def symptom(self, cluster: Snapshot) -> object:
        return any(restarts_of(pod, "main") for pod in self.app.on(cluster).pods)

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        workload = self.app.on(cluster)
        probe = dig(workload.spec, "containers", 0, "livenessProbe", default={})
        # Between two kills it looks well, so the probe itself is judged.
        ports = {dig(probe, kind, "port") for kind in ("tcpSocket", "httpGet")}
        yield workload.goal("is no longer restarted", ports <= {None, "http", self.app.port})

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl

        def change_probe(change: Obj | None) -> str:
            return kubectl.patch_container({"livenessProbe": change})

        return Guide(
            cause=f"The liveness probe of `{app.name}` tried port 9999, so the kubelet kept "
            "killing a program that was well.",
            found_by="Its pods restarted with nothing in their logs, and their events said "
            "`failed liveness probe`.",
            hints=(
                f"The containers of `{app.name}` start, and stop again. Why?",
                f"Read the events in `{kubectl.pods()}`. Does it exit, or is it killed?",
                "Probe the port that it listens on.",
            ),
            repair=change_probe({"tcpSocket": {"port": "http"}}),
            other_repair=change_probe(None),
            wrong_repair=change_probe({"failureThreshold": 600}),
        )
