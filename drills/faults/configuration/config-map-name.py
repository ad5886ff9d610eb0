"""A variable refers to a ConfigMap that does not exist."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Obj, Snapshot, Stage


class ConfigMapName(Fault):
    stage = Stage.CONFIGURATION
    fields = ("UPSTREAM",)

    def applies(self) -> bool:
        return self.app.calls is not None

    def inject(self, manifests: Manifests) -> None:
        reference = manifests.variable(self.app, "UPSTREAM")["valueFrom"]["configMapKeyRef"]
        reference["name"] = f"{self.app.name}-settings"

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).has_pod_in("CreateContainerConfigError")

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).has_its_settings()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl

        literal = f"--from-literal=upstream={app.upstream}"

        def refer(change: Obj) -> str:
            return kubectl.patch_container(
                {"env": [{"name": "UPSTREAM", "valueFrom": {"configMapKeyRef": change}}]}
            )

        return Guide(
            cause=f"`{app.name}` took `UPSTREAM` from `{app.name}-settings`, and its ConfigMap "
            f"is `{app.config_map}`.",
            found_by="Its pods showed `CreateContainerConfigError`, and their events named the "
            "ConfigMap.",
            hints=(
                f"The pods of `{app.name}` have nodes, and still do not run. How far did they get?",
                f"Read the events in `{kubectl.pods()}`. Does what they name exist?",
                "Refer to the ConfigMap that is there. `optional` would only start it with no "
                "address.",
            ),
            repair=refer({"name": app.config_map}),
            other_repair="\n".join(
                [
                    kubectl(f"create configmap {app.name}-settings {literal}"),
                    kubectl.restart(),
                ]
            ),
            wrong_repair=refer({"optional": True}),
        )
