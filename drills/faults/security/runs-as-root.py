"""A pod must not run as root, and its image would."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class RunsAsRoot(Fault):
    stage = Stage.CONFIGURATION

    def inject(self, manifests: Manifests) -> None:
        del manifests.pod_spec(self.app)["securityContext"]["runAsUser"]

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).has_pod_in("CreateContainerConfigError")

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_available()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        return Guide(
            cause=f"`{app.name}` had `runAsNonRoot` and no `runAsUser`. The first only checks, "
            "and the image's own user is root.",
            found_by="Its pods showed `CreateContainerConfigError`, and their events said that "
            "the image would run as root.",
            hints=(
                f"The pods of `{app.name}` have nodes, and still do not run. How far did they get?",
                f"Read the events in `{kubectl.pods()}`.",
                "Give it a user. Turning the check off would let it run as root.",
            ),
            repair=kubectl.patch_pod({"securityContext": {"runAsUser": 1000}}),
            other_repair=kubectl.patch_container({"securityContext": {"runAsUser": 65534}}),
            wrong_repair=kubectl.patch_pod({"securityContext": {"runAsNonRoot": False}}),
        )
