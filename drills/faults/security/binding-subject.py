"""A RoleBinding names a ServiceAccount in the wrong namespace."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class BindingSubject(Fault):
    stage = Stage.SERVICE

    def applies(self) -> bool:
        return bool(self.app.reads)

    def touches(self) -> set[str]:
        return {f"{self.app.name}/permissions"}

    def inject(self, manifests: Manifests) -> None:
        binding = manifests.find("RoleBinding", self.app.role, self.app.namespace)
        binding["subjects"][0]["namespace"] = "staging"

    def symptom(self, cluster: Snapshot) -> object:
        account = cluster.service_account(self.app.name, self.app.namespace)
        return not account.can("", self.app.permissions)

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).has_its_permissions()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        user = f"system:serviceaccount:{app.namespace}:{app.name}"
        subject = {"kind": "ServiceAccount", "name": app.name, "namespace": app.namespace}

        def bind(name: str, role: str) -> str:
            return kubectl(
                f"create rolebinding {name} {role} --serviceaccount={app.namespace}:{app.name}"
            )

        return Guide(
            cause=f"RoleBinding `{app.role}` named the ServiceAccount `{app.name}` of `staging`, "
            "which is someone else. Nothing checks that a subject exists.",
            found_by=f"`{kubectl('auth can-i --list')} --as={user}` lacked the role's rules, and "
            "the binding's subject said why.",
            hints=(
                f"`{app.name}` needs the API server. May its ServiceAccount do what the "
                "statement says?",
                f"Try `{kubectl('auth can-i --list')} --as={user}`, and then read the RoleBinding.",
                "A ServiceAccount is known by its namespace and its name.",
            ),
            repair=kubectl.patch(f"rolebinding/{app.role}", {"subjects": [subject]}),
            other_repair="\n".join(
                [kubectl(f"delete rolebinding {app.role}"), bind(app.name, f"--role={app.role}")]
            ),
            wrong_repair=bind(app.name, "--clusterrole=view"),
        )
