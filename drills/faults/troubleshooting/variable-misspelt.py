"""A program exits because a variable that it needs is misspelt."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage, restarts_of


class VariableMisspelt(Fault):
    stage = Stage.RUNNING
    needs_containers = True

    def inject(self, manifests: Manifests) -> None:
        manifests.variable(self.app, "RELEASE")["name"] = "RELASE"

    def symptom(self, cluster: Snapshot) -> object:
        return any(restarts_of(pod, "main") for pod in self.app.on(cluster).pods)

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).has_its_settings()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        logs = kubectl(f"logs -l app={app.name}")
        release = self.system.site.release
        return Guide(
            cause=f"`{app.name}` was given `RELASE`, and its program exits without `RELEASE`.",
            found_by=f"Its pods were restarting, and `{logs}` named the variable.",
            hints=(
                f"The containers of `{app.name}` start, and stop again. Why?",
                f"Read `{logs}`.",
                "Set `RELEASE` as the statement says.",
            ),
            repair=kubectl.workload("set env", f"RELASE- RELEASE={release}"),
            other_repair=kubectl.workload("set env", f"RELEASE={release}"),
            wrong_repair=kubectl.workload("set env", "RELEASE=1"),
        )
