"""A Role allows `get` but not `list` or `watch`."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class RoleLacksVerb(Fault):
    stage = Stage.SERVICE

    def applies(self) -> bool:
        return bool(self.app.reads)

    def touches(self) -> set[str]:
        return {f"{self.app.name}/permissions"}

    def inject(self, manifests: Manifests) -> None:
        manifests.find("Role", self.app.role, self.app.namespace)["rules"][0]["verbs"] = ["get"]

    def symptom(self, cluster: Snapshot) -> object:
        account = cluster.service_account(self.app.name, self.app.namespace)
        return not account.can("", self.app.permissions)

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).has_its_permissions()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        user = f"system:serviceaccount:{app.namespace}:{app.name}"

        def allow(*verbs: str) -> str:
            rule = {"apiGroups": [""], "resources": [app.reads], "verbs": verbs}
            return kubectl.patch(f"role/{app.role}", {"rules": [rule]})

        def bind(name: str, role: str) -> str:
            return kubectl(
                f"create rolebinding {name} {role} --serviceaccount={app.namespace}:{app.name}"
            )

        return Guide(
            cause=f"Role `{app.role}` allowed only `get`, which reads one object by name. `list` "
            "and `watch` are verbs of their own.",
            found_by=f"`{kubectl('auth can-i --list')} --as={user}` showed one verb where the "
            "statement has three.",
            hints=(
                f"`{app.name}` needs the API server. May its ServiceAccount do what the "
                "statement says?",
                f"Try `{kubectl('auth can-i --list')} --as={user}`, and count the verbs.",
                "Add the two that are missing, and no more.",
            ),
            repair=allow("get", "list", "watch"),
            other_repair="\n".join(
                [
                    kubectl(f"create role watcher --verb=list,watch --resource={app.reads}"),
                    bind("watcher", "--role=watcher"),
                ]
            ),
            wrong_repair=allow("*"),
        )
