"""A volume refers to a ConfigMap that has been deleted."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage

NAME = "legacy-flags"


class ConfigVolumeAbsent(Fault):
    stage = Stage.INIT

    def inject(self, manifests: Manifests) -> None:
        volume = {"name": NAME, "configMap": {"name": NAME}}
        manifests.pod_spec(self.app).setdefault("volumes", []).append(volume)
        mount = {"name": NAME, "mountPath": "/etc/flags"}
        manifests.container(self.app).setdefault("volumeMounts", []).append(mount)

    def symptom(self, cluster: Snapshot) -> object:
        return any(cluster.events(pod, "FailedMount") for pod in self.app.on(cluster).pods)

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_available()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        mount = {"mountPath": "/etc/flags", "$patch": "delete"}
        return Guide(
            cause=f"`{app.name}` still mounted the ConfigMap `{NAME}`, which no longer exists, "
            "and no container starts until every volume is mounted.",
            found_by="Its pods stayed in `ContainerCreating`, with a `FailedMount` event.",
            hints=(
                f"The pods of `{app.name}` have nodes, and still do not run. How far did they get?",
                f"Read the events in `{kubectl.pods()}`.",
                "The statement gives it no such file, so remove the volume and its mount.",
            ),
            repair=kubectl.patch_pod(
                {
                    "volumes": [{"name": NAME, "$patch": "delete"}],
                    "containers": [{"name": "main", "volumeMounts": [mount]}],
                }
            ),
            other_repair=kubectl.patch_pod(
                {"volumes": [{"name": NAME, "configMap": {"optional": True}}]}
            ),
            wrong_repair=kubectl(f"create secret generic {NAME}"),
        )
