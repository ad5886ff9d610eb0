"""An image has a tag that was never published."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage, manifest

IMAGE = "busybox:1.37"
TYPO = "busybox:1.377"


class ImageTag(Fault):
    stage = Stage.IMAGE

    def inject(self, manifests: Manifests) -> None:
        manifests.container(self.app)["image"] = TYPO
        # Simulated nodes have no registry to ask.
        missing = manifest("ConfigMap", "kubelings-images", "kube-system", data={"missing": TYPO})
        manifests.before.append(missing)

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).has_pod_in("ErrImagePull", "ImagePullBackOff")

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).runs_its_program()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        return Guide(
            cause=f"`{app.name}` named the image `{TYPO}`, and there is no such tag.",
            found_by="Its pods showed `ImagePullBackOff`, and the event gave the name that "
            "could not be pulled.",
            hints=(
                f"The pods of `{app.name}` have nodes, and still do not run. How far did they get?",
                "Compare its image with the statement, digit by digit.",
                "Correct the tag.",
            ),
            repair=kubectl.workload("set image", f"main={IMAGE}"),
            other_repair=kubectl.patch_container({"image": IMAGE}),
            wrong_repair=kubectl.patch_container({"imagePullPolicy": "Never"}),
        )
