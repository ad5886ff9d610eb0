"""Which URL serves which kind. The common kinds are known, so most commands skip discovery."""

from collections.abc import Iterator
from dataclasses import dataclass
from urllib.parse import quote

from kubelings.kube.objects import Obj


@dataclass(frozen=True)
class Resource:
    api_version: str
    kind: str
    plural: str
    namespaced: bool
    verbs: frozenset[str] = frozenset()

    @property
    def group(self) -> str:
        return self.api_version.rpartition("/")[0]

    def path(self, namespace: str = "", name: str = "", subresource: str = "") -> str:
        root = "apis" if self.group else "api"
        scope = ["namespaces", namespace] if self.namespaced and namespace else []
        steps = [quote(step, safe="") for step in (*scope, self.plural, name) if step]
        return "/".join(filter(None, [f"/{root}", self.api_version, *steps, subresource]))


_NAMESPACED = {
    "v1": "Pod Service ConfigMap Secret ServiceAccount Event PersistentVolumeClaim "
    "ResourceQuota LimitRange Binding",
    "apps/v1": "Deployment ReplicaSet DaemonSet StatefulSet",
    "batch/v1": "Job CronJob",
    "policy/v1": "PodDisruptionBudget",
    "coordination.k8s.io/v1": "Lease",
    "discovery.k8s.io/v1": "EndpointSlice",
    "rbac.authorization.k8s.io/v1": "Role RoleBinding",
}
_CLUSTER_WIDE = {
    "v1": "Node Namespace PersistentVolume",
    "storage.k8s.io/v1": "StorageClass",
    "scheduling.k8s.io/v1": "PriorityClass",
    "rbac.authorization.k8s.io/v1": "ClusterRole ClusterRoleBinding",
    "apiextensions.k8s.io/v1": "CustomResourceDefinition",
    "authorization.k8s.io/v1": "SubjectAccessReview",
}

WELL_KNOWN = {
    kind: Resource(version, kind, kind.lower() + ("es" if kind.endswith("s") else "s"), namespaced)
    for namespaced, table in ((True, _NAMESPACED), (False, _CLUSTER_WIDE))
    for version, kinds in table.items()
    for kind in kinds.split()
}
# Not among those, since it is served only while the readiness add-on is installed.
RULES = Resource(
    "readiness.node.x-k8s.io/v1alpha1", "NodeReadinessRule", "nodereadinessrules", namespaced=False
)


def parse_discovery(document: Obj) -> Iterator[Resource]:
    """The resources in an aggregated discovery answer, each group's preferred version first."""
    for group in document.get("items", []):
        prefix = group["metadata"].get("name", "")
        for version in group.get("versions", []):
            for entry in version.get("resources", []):
                if kind := (entry.get("responseKind") or {}).get("kind"):
                    yield Resource(
                        f"{prefix}/{version['version']}".lstrip("/"),
                        kind,
                        entry["resource"],
                        entry["scope"] == "Namespaced",
                        frozenset(entry.get("verbs", [])),
                    )
