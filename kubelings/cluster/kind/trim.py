"""Removing what makes a new kind cluster differ from the embedded one."""

from kubelings.cluster.backend import CONTROL_PLANE
from kubelings.kube.api import Api


def trim(api: Api) -> None:
    """Leaves no default StorageClass, and no system pod that takes room on a worker."""
    api.delete_all("StorageClass")
    if api.get("Namespace", "local-path-storage"):
        api.delete("Deployment", "local-path-provisioner", "local-path-storage")
    pinned = {"nodeSelector": {"kubernetes.io/hostname": CONTROL_PLANE}}
    change = {"replicas": 1, "strategy": {"type": "Recreate", "rollingUpdate": None}}
    api.patch(
        "Deployment", "coredns", {"spec": change | {"template": {"spec": pinned}}}, "kube-system"
    )
    if api.get("DaemonSet", "kindnet", "kube-system"):
        free = {"op": "add", "path": "/spec/template/spec/containers/0/resources", "value": {}}
        at_once = {"op": "add", "path": "/spec/updateStrategy/rollingUpdate/maxUnavailable"}
        patch = [free, at_once | {"value": "100%"}]
        api.patch("DaemonSet", "kindnet", patch, "kube-system", patch_type="json")
