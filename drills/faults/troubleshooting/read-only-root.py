"""A program exits because it cannot write to /tmp."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage, restarts_of


class ReadOnlyRoot(Fault):
    stage = Stage.RUNNING
    needs_containers = True

    def applies(self) -> bool:
        return self.app.port > 0  # With no probe, a pod is Ready for a moment at each restart.

    def inject(self, manifests: Manifests) -> None:
        manifests.container(self.app)["securityContext"] = {"readOnlyRootFilesystem": True}

    def symptom(self, cluster: Snapshot) -> object:
        return any(restarts_of(pod, "main") for pod in self.app.on(cluster).pods)

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_available()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        logs = kubectl(f"logs -l app={app.name}")
        scratch = {
            "volumes": [{"name": "tmp", "emptyDir": {}}],
            "containers": [
                {"name": "main", "volumeMounts": [{"name": "tmp", "mountPath": "/tmp"}]}
            ],
        }
        return Guide(
            cause=f"`{app.name}` had been given a read-only root file system, and its program "
            "writes to `/tmp`.",
            found_by=f"Its pods were restarting, and `{logs}` said `Read-only file system`.",
            hints=(
                f"The containers of `{app.name}` start, and stop again. Why?",
                f"Read `{logs}`.",
                "An `emptyDir` at `/tmp` gives it somewhere to write, and keeps the rest "
                "read-only.",
            ),
            repair=kubectl.patch_pod(scratch),
            other_repair=kubectl.patch_container({"securityContext": None}),
            wrong_repair=kubectl.patch_container({"command": ["sleep", "1000000"]}),
        )
