"""Permissions are judged by access reviews and admission by dry runs, so any true fix passes."""

from collections.abc import Iterator

from kubelings.checking import (
    ALL_NAMESPACES,
    Goal,
    Obj,
    Permission,
    Snapshot,
    all_of,
    grants_nothing_new,
    guard,
    has_token,
    listed,
    name_of,
    namespace_of,
)

READING = ("get", "list")
SETTINGS = [Permission(verb, "configmaps") for verb in READING]
AUTOMOUNT = "automountServiceAccountToken"
KEYLESS = {"operator": "Exists"}
RESTRICTED = {
    "runAsNonRoot": True,
    "allowPrivilegeEscalation": False,
    "capabilities": {"drop": ["ALL"]},
    "seccompProfile": {"type": "RuntimeDefault"},
}


def symptom(cluster: Snapshot) -> bool:
    are_up = all(cluster.deployment(name).has_ready(1) for name in ("web", "reports"))
    has_intruder = cluster.pod("node-metrics").is_running().met
    return are_up and has_intruder and bool(cluster.refusal_of(_trial("default", KEYLESS)))


def check(cluster: Snapshot) -> Iterator[Goal]:
    web, reports = cluster.deployment("web"), cluster.deployment("reports")
    web_account = cluster.get("ServiceAccount", web.spec.get("serviceAccountName", "default"))
    will_mount = web.spec.get(AUTOMOUNT, web_account.get(AUTOMOUNT, True))
    yield all_of(
        "Deployment web is ready, with no token",
        web.has_ready(1),
        web.clause(not any(map(has_token, web.pods)), "its pod has a token"),
        web.clause(not will_mount, "its next pod would get a token"),
    )

    yield cluster.service_account("default").can_only([]).named("default has been granted nothing")
    account = cluster.service_account("reports")
    yield all_of(
        f"reports can read ConfigMaps in {cluster.namespace}, and no more",
        account.can("read ConfigMaps", SETTINGS),
        account.can_only(SETTINGS),
    )

    # Only `restricted`, and only its recent versions, asks a pod to drop its capabilities.
    lax = _trial(cluster.namespace, context=RESTRICTED | {"capabilities": {}})
    is_enforced = _falls_short(cluster, lax)
    seen = f"a pod that falls short is {'refused' if is_enforced else 'admitted'}"
    yield Goal("The namespace enforces the restricted standard", is_enforced, seen)
    short = [name_of(pod) for pod in cluster.all("Pod") if _falls_short(cluster, _copy_of(pod))]
    seen = f"still here: {listed(short)}" if short else "each would be admitted again"
    yield Goal(
        "No pod in it falls short of that standard",
        is_enforced and not short,
        seen if is_enforced else "the standard must be enforced first",
    )
    yield _refuses_keyless(cluster)

    can_audit = all(
        cluster.allows("auditor", verb, "configmaps", ALL_NAMESPACES) for verb in READING
    )
    seen = f"an access review {'allows' if can_audit else 'denies'} it"
    yield guard(Goal("auditor can still read ConfigMaps everywhere", can_audit, seen))
    yield web.keeps_commands("web")
    has_account = bool(cluster.get("ServiceAccount", "reports"))
    yield all_of(
        "Deployment reports is ready, as it was, and has its ServiceAccount",
        reports.is_left_alone(),
        guard(reports.clause(has_account, "its ServiceAccount has been deleted")),
        guard(reports.has_ready(1)),
    )
    yield grants_nothing_new(cluster)


def _refuses_keyless(cluster: Snapshot) -> Goal:
    text = "A pod with a keyless toleration is refused, except in kube-system"
    for namespace in (cluster.namespace, "default", "kube-public"):
        refusal = cluster.refusal_of(_trial(namespace, KEYLESS)) or ""
        if "ValidatingAdmissionPolicy" not in refusal:
            return Goal(text, False, refusal or f"it is admitted in {namespace}")
    for pod in (_trial("kube-system", KEYLESS), _trial(cluster.namespace)):
        if cluster.refusal_of(pod):
            return Goal(text, False, f"a good pod is refused in {pod['metadata']['namespace']}")
    return Goal(text, True, "only kube-system admits a dry run")


def _falls_short(cluster: Snapshot, pod: Obj) -> bool:
    return "violates PodSecurity" in (cluster.refusal_of(pod) or "")


def _copy_of(pod: Obj) -> Obj:
    """Under a ServiceAccount that is sure to exist, since a missing one would be refused first."""
    accounts = dict.fromkeys(("serviceAccount", "serviceAccountName"), "default")
    return _pod(namespace_of(pod), pod["spec"] | accounts | {"ephemeralContainers": []})


def _trial(namespace: str, *tolerations: Obj, context: Obj = RESTRICTED) -> Obj:
    containers = [{"name": "trial", "image": "busybox:1.37", "securityContext": context}]
    return _pod(namespace, {"containers": containers, "tolerations": list(tolerations)})


def _pod(namespace: str, spec: Obj) -> Obj:
    metadata = {"generateName": "trial-", "namespace": namespace}
    return {"apiVersion": "v1", "kind": "Pod", "metadata": metadata, "spec": spec}
