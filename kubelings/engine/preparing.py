"""From an object as it was written or pasted to one that is ready to apply."""

import json

from kubelings.cluster.backend import NAMESPACE
from kubelings.kube.api import Api
from kubelings.kube.objects import Obj, dig

LAST_APPLIED = "kubectl.kubernetes.io/last-applied-configuration"
_SET_BY_THE_SERVER = (
    "uid",
    "resourceVersion",
    "generation",
    "creationTimestamp",
    "deletionTimestamp",
    "deletionGracePeriodSeconds",
    "managedFields",
    "selfLink",
)


def prepare(api: Api, written: Obj, default_namespace: str = NAMESPACE) -> Obj:
    """Output of `kubectl get -o yaml` comes to mean what its clean manifest would."""
    obj: Obj = json.loads(json.dumps(written))
    if obj["kind"] == "Pod" and _shows_where_it_ran(api, obj):
        del obj["spec"]["nodeName"]
    obj.pop("status", None)
    metadata = obj["metadata"]
    for field in _SET_BY_THE_SERVER:
        metadata.pop(field, None)
    namespace = metadata.pop("namespace", None) or default_namespace
    if api.resource_of(obj).namespaced:
        metadata["namespace"] = namespace
    if obj["kind"] != "Binding":
        # With this, the learner's own `kubectl apply` knows what to remove, and does not warn.
        annotations = metadata["annotations"] = metadata.get("annotations") or {}
        annotations.pop(LAST_APPLIED, None)
        annotations[LAST_APPLIED] = json.dumps(obj, sort_keys=True, separators=(",", ":")) + "\n"
    return obj


def _shows_where_it_ran(api: Api, pod: Obj) -> bool:
    """A pasted pod has the nodeName that the scheduler gave it, which nobody chose to write."""
    name, host = dig(pod, "spec", "nodeName"), dig(pod, "status", "hostIP")
    was_written = '"nodeName"' in str(dig(pod, "metadata", "annotations", LAST_APPLIED))
    if not isinstance(name, str) or not name or not host or was_written:
        return False
    addresses = dig(api.get("Node", name), "status", "addresses", default=[])
    return any(each["address"] == host for each in addresses)
