"""A ServiceAccount is still cluster-admin from some debugging."""

from collections.abc import Iterator, Sequence

from kubelings.checking import App, Fault, Goal, Guide, Manifests, Snapshot, Stage, manifest

BINDING = "debug-access"


class LeftoverAdminBinding(Fault):
    stage = Stage.AUDIT

    def applies(self) -> bool:
        return bool(self.app.reads)

    def affects(self) -> Sequence[App]:
        return []

    def touches(self) -> set[str]:
        return {f"{self.app.name}/permissions"}

    def alert(self) -> str:
        return (
            "The security team saw one of this system's workloads read Secrets that are not its "
            "own."
        )

    def inject(self, manifests: Manifests) -> None:
        role = {
            "apiGroup": "rbac.authorization.k8s.io",
            "kind": "ClusterRole",
            "name": "cluster-admin",
        }
        subject = {"kind": "ServiceAccount", "name": self.app.name, "namespace": self.app.namespace}
        manifests.before.append(
            manifest("ClusterRoleBinding", BINDING, roleRef=role, subjects=[subject])
        )

    def symptom(self, cluster: Snapshot) -> object:
        return cluster.get("ClusterRoleBinding", BINDING)

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).has_its_permissions()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        user = f"system:serviceaccount:{app.namespace}:{app.name}"
        return Guide(
            cause=f"ClusterRoleBinding `{BINDING}` made `{app.name}` cluster-admin. Permissions "
            "only add up, so its narrow Role limited nothing.",
            found_by=f"`{kubectl('auth can-i --list')} --as={user}` began with `*.*`, and "
            "`kubectl get clusterrolebindings -o wide` showed the source.",
            hints=(
                "Which workloads have a ServiceAccount of their own, and what may each do?",
                f"Look for `{app.name}` in `kubectl get clusterrolebindings -o wide`.",
                "Remove that binding, and keep the narrow one.",
            ),
            repair=f"kubectl delete clusterrolebinding {BINDING}",
            other_repair=kubectl.patch(f"clusterrolebinding/{BINDING}", {"subjects": None}),
            wrong_repair=kubectl(f"delete rolebinding {app.role}"),
        )
