"""Judged by dry runs, so any policy that has the right effect passes."""

import json
from collections.abc import Iterator

from kubelings.checking import (
    Clause,
    Goal,
    Obj,
    Snapshot,
    all_of,
    dig,
    general,
    grants_nothing_new,
    guard,
    matches_label_selector,
)

NAMED = {"key": "workload", "operator": "Exists"}
KEYLESS = {"operator": "Exists"}
KEYLESS_WITH_EFFECT = {"operator": "Exists", "effect": "NoSchedule"}
OTHER_NAMESPACES = ("default", "kube-public", "kube-node-lease")
NEW_NAMESPACE_LABELS = {"kubernetes.io/metadata.name": "new-team"}


def symptom(cluster: Snapshot) -> bool:
    is_bound = bool(cluster.get("ValidatingAdmissionPolicyBinding", "name-your-taints"))
    return is_bound and not cluster.refusal_of(_pod(cluster.namespace, KEYLESS))


def check(cluster: Snapshot) -> Iterator[Goal]:
    def refuses(text: str, pod: Obj) -> Goal:
        refusal = cluster.refusal_of(pod) or ""
        is_met = "ValidatingAdmissionPolicy" in refusal
        admitted = f"it is admitted in {pod['metadata']['namespace']}"
        return Goal(text, is_met, "a dry run is denied" if is_met else refusal or admitted)

    def admits(text: str, *pods: Obj) -> Goal:
        refusal = next(filter(None, map(cluster.refusal_of, pods)), "")
        return Goal(text, not refusal, refusal or "a dry run is admitted")

    denial = refuses("A pod that tolerates everything is refused", _pod(cluster.namespace, KEYLESS))
    yield denial
    yield refuses(
        "A pod with a keyless toleration among others is refused",
        _pod(cluster.namespace, NAMED, KEYLESS_WITH_EFFECT, NAMED | {"key": "team"}),
    )
    text = "Adding a keyless toleration to a live pod is refused"
    not_tried = Clause(False, "not tried until such a pod is refused")
    yield (_refuses_update(cluster) if denial else not_tried).named(text)
    text = "Such a pod is refused in other namespaces too, but admitted in kube-system"
    yield all_of(
        text,
        *(refuses(text, _pod(each, KEYLESS)) for each in OTHER_NAMESPACES),
        Clause(_covers_new_namespaces(cluster), "a new namespace would not be selected"),
        admits(text, _pod("kube-system", KEYLESS)),
        when_met="only kube-system admits a dry run",
    )
    good = (_pod(cluster.namespace), _pod(cluster.namespace, NAMED))
    yield guard(admits("Other pods are admitted", *good))
    yield general(grants_nothing_new(cluster))


def _refuses_update(cluster: Snapshot) -> Clause:
    tenant = cluster.pod("tenant")
    if not tenant.original:  # A scene that release 0.1 set has no pod to try.
        return Clause(True, "")
    if not tenant.obj:
        return Clause(False, "pod tenant has been deleted", suggests_reset=True)
    patch = json.dumps([{"op": "add", "path": "/spec/tolerations/-", "value": KEYLESS}])
    target = ("pod", tenant.name, "-n", cluster.namespace)
    ran = cluster.kubectl("patch", *target, "--dry-run=server", "--type=json", "-p", patch)
    if ran.succeeded:
        return Clause(False, "a dry run on pod tenant is admitted")
    is_denied = "ValidatingAdmissionPolicy" in ran.output
    return Clause(is_denied, "a dry run on pod tenant is denied" if is_denied else ran.output)


def _covers_new_namespaces(cluster: Snapshot) -> bool:
    """No dry run can be made in a namespace that is yet to come, so the selectors are read."""

    def selects(obj: Obj, field: str) -> bool:
        selector = dig(obj, "spec", field, "namespaceSelector", default={})
        return matches_label_selector(selector, NEW_NAMESPACE_LABELS)

    return any(
        "Deny" in binding["spec"]["validationActions"]
        and selects(binding, "matchResources")
        and selects(
            cluster.get("ValidatingAdmissionPolicy", binding["spec"]["policyName"]),
            "matchConstraints",
        )
        for binding in cluster.all("ValidatingAdmissionPolicyBinding")
    )


def _pod(namespace: str, *tolerations: Obj) -> Obj:
    containers = [{"name": "trial", "image": "nginx:1.29-alpine"}]
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": "admission-trial", "namespace": namespace},
        "spec": {"containers": containers, "tolerations": list(tolerations)},
    }
