"""An admission webhook that warns when an object's result would need a real container.

It refuses nothing. A ValidatingAdmissionPolicy could say the same, but would show in the
exercises that list policies.
"""

import base64
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from kubelings.addons.pod.programs import ADDON_LABEL
from kubelings.cluster.backend import WARNING_WEBHOOK
from kubelings.kube.cache import WatchCache
from kubelings.kube.objects import Obj, dig, labels_of

# Nothing listens here: the gateway answers the API server's connection itself.
ADDRESS = "localhost:9443"

_KIND = "ValidatingWebhookConfiguration"
_RESOURCES = {
    "": ["pods", "pods/ephemeralcontainers", "replicationcontrollers"],
    "apps": ["daemonsets", "deployments", "replicasets", "statefulsets"],
    "batch": ["cronjobs", "jobs"],
}
_CONTAINER_FIELDS = {
    "its command is not run": ("command", "args"),
    "there is nothing to attach to": ("stdin", "tty"),
    "its probes count as passed": ("startupProbe", "readinessProbe", "livenessProbe"),
    "its lifecycle hooks are not run": ("lifecycle",),
}
_POD_FIELDS = {
    "its init containers count as done": "initContainers",
    "its debug container does nothing": "ephemeralContainers",
    "its deadline is not enforced": "activeDeadlineSeconds",
}
# With no command these start a shell or a prompt, which exits for lack of input.
_EXITING_IMAGE = re.compile(r"(.*/)?(alpine|busybox|debian|python|ubuntu)([:@].*)?")


def review(request: Obj) -> Obj:
    """Answer an AdmissionReview. An update is warned about only for what it changes."""
    before = list(_differences(request.get("oldObject") or {}))
    changed = [each for each in _differences(request["object"]) if each not in before]
    response = {"uid": request["uid"], "allowed": True}
    if effects := "; ".join(dict.fromkeys(effect for effect, _ in changed)):
        response["warnings"] = [
            f"no container runs on these simulated nodes, so {effects}. "
            "For real containers: kubelings init --backend kind"
        ]
    return {"apiVersion": "admission.k8s.io/v1", "kind": "AdmissionReview", "response": response}


def _differences(obj: Obj) -> Iterator[tuple[str, Any]]:
    """Yield each way that a real node would differ, with the setting that causes it."""
    job = dig(obj, "spec", "jobTemplate", default=obj)
    pod = dig(job, "spec", "template", default=job)
    if ADDON_LABEL in labels_of(pod):  # Those run as local processes.
        return
    spec = pod.get("spec", {})
    if spec.get("restartPolicy", "Always") != "Always":  # True of every Job.
        yield ("it never finishes" if pod is obj else "its pods never finish"), None
    for container in [*spec.get("containers", []), *spec.get("ephemeralContainers", [])]:
        settings = [
            (effect, container[field])
            for effect, fields in _CONTAINER_FIELDS.items()
            for field in fields
            if container.get(field)
        ]
        yield from settings
        if not settings and _EXITING_IMAGE.fullmatch(container.get("image", "")):
            yield "it shows Running although its image would exit at once", container["image"]
    yield from ((effect, spec[field]) for effect, field in _POD_FIELDS.items() if spec.get(field))


def register(cache: WatchCache) -> None:
    """Create the webhook's configuration, or put it back if it was changed or deleted."""
    webhook = {
        "name": "simulated-nodes.kubelings.invalid",
        "admissionReviewVersions": ["v1"],
        "clientConfig": {
            "url": f"https://{ADDRESS}/",
            "caBundle": base64.b64encode(Path("ca.crt").read_bytes()).decode(),
        },
        "rules": [
            {"apiGroups": [group], "apiVersions": ["v1"], "resources": resources}
            | {"operations": ["CREATE", "UPDATE"], "scope": "Namespaced"}
            for group, resources in _RESOURCES.items()
        ],
        "matchConditions": [
            {
                "name": "not-the-control-plane",
                "expression": "!request.userInfo.username.startsWith('system:kube-')",
            }
        ],
        "failurePolicy": "Ignore",
        "sideEffects": "None",
        "timeoutSeconds": 2,
        # The defaults, spelt out so that the stored copy compares equal.
        "matchPolicy": "Equivalent",
        "namespaceSelector": {},
        "objectSelector": {},
    }
    live = cache.informer(_KIND).get(WARNING_WEBHOOK)
    if live is None:
        header = {"apiVersion": "admissionregistration.k8s.io/v1", "kind": _KIND}
        cache.api.apply(header | {"metadata": {"name": WARNING_WEBHOOK}, "webhooks": [webhook]})
    elif live.get("webhooks") != [webhook]:
        cache.api.patch(_KIND, WARNING_WEBHOOK, {"webhooks": [webhook]})
