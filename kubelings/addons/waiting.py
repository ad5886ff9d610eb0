"""Waiting for add-ons. A `pending` function yields what has yet to happen."""

import time
from collections.abc import Callable, Iterable, Iterator

from kubelings.addons.schema import ReadyCheck
from kubelings.errors import EnvironmentFailed
from kubelings.kube.api import Api, UnknownKind
from kubelings.kube.objects import Obj, condition_of, dig, is_ready, name_of

_POLL_SECONDS = 0.08
# Where each workload says how many pods it wants, and its status fields that must reach that.
_ROLLOUTS = {
    "Deployment": (("spec", "replicas"), ("replicas", "updatedReplicas", "availableReplicas")),
    "StatefulSet": (("spec", "replicas"), ("updatedReplicas", "availableReplicas")),
    "DaemonSet": (
        ("status", "desiredNumberScheduled"),
        ("updatedNumberScheduled", "numberAvailable"),
    ),
}


def wait_until_done(pending: Callable[[], Iterable[str]], seconds: float = 120) -> None:
    deadline = time.monotonic() + seconds
    while lack := next(iter(pending()), None):
        if time.monotonic() > deadline:
            raise EnvironmentFailed(
                f"Gave up waiting for the add-ons: {lack}.",
                "Look at `kubelings kubectl get pods -A`, or run `kubelings reset`.",
            )
        time.sleep(_POLL_SECONDS)


def pending_checks(api: Api, checks: Iterable[ReadyCheck]) -> Iterator[str]:
    for check in checks:
        subject = f"{check.kind} {check.name}"
        try:
            obj = api.get(api.resource(check.kind, check.api_version), check.name, check.namespace)
        except UnknownKind as unknown:
            yield unknown.cause
            continue
        if obj is None:
            yield f"there is no {subject}"
        elif check.condition and condition_of(obj, check.condition).get("status") != "True":
            yield f"{subject} is not {check.condition}"
        elif not check.condition and not _is_rolled_out(obj):
            yield f"{subject} is not rolled out"


def pods_left(api: Api, namespace: str, selector: str = "") -> Iterator[str]:
    """Yield the pods that have yet to end. One on a dead node never will."""
    live = {name_of(node) for node in api.items("Node") if is_ready(node)}
    for pod in api.items("Pod", namespace, {"labelSelector": selector}):
        if pod["spec"].get("nodeName") in live:
            yield f"pod {name_of(pod)} has not ended"


def _is_rolled_out(obj: Obj) -> bool:
    if obj["apiVersion"] != "apps/v1" or obj["kind"] not in _ROLLOUTS:
        return True
    wanted, counts = _ROLLOUTS[obj["kind"]]
    return dig(obj, "status", "observedGeneration") == obj["metadata"]["generation"] and all(
        dig(obj, "status", count, default=0) == dig(obj, *wanted) for count in counts
    )
