"""An image is named in a registry that no longer exists."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage

IMAGE = "busybox:1.37"


class RegistryGone(Fault):
    stage = Stage.IMAGE

    def inject(self, manifests: Manifests) -> None:
        manifests.container(self.app)["image"] = f"mirror.invalid/{IMAGE}"

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).has_pod_in("ErrImagePull", "ImagePullBackOff")

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).runs_its_program()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        return Guide(
            cause=f"`{app.name}` pulled its image from `mirror.invalid`, a registry that does "
            "not exist.",
            found_by="Its pods showed `ImagePullBackOff`, and the event said that the host "
            "could not be found.",
            hints=(
                f"The pods of `{app.name}` have nodes, and still do not run. How far did they get?",
                f"Read the events in `{kubectl.pods()}`. Which part of the image's name fails?",
                "Use the image that the statement names.",
            ),
            repair=kubectl.workload("set image", f"main={IMAGE}"),
            other_repair=kubectl.patch_container(
                {"image": IMAGE, "imagePullPolicy": "IfNotPresent"}
            ),
            wrong_repair=kubectl.workload("set image", "main=nginx:1.29-alpine"),
        )
