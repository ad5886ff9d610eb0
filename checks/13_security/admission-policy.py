"""Judged by dry runs, so any policy that has the right effect passes."""

from collections.abc import Iterator

from kubelings.checking import Goal, Obj, Snapshot, all_of

NAMED = {"key": "workload", "operator": "Exists"}
KEYLESS = {"operator": "Exists"}
KEYLESS_WITH_EFFECT = {"operator": "Exists", "effect": "NoSchedule"}


def symptom(cluster: Snapshot) -> bool:
    is_bound = bool(cluster.get("ValidatingAdmissionPolicyBinding", "name-your-taints"))
    return is_bound and not cluster.refusal_of(_pod(cluster.namespace, KEYLESS))


def check(cluster: Snapshot) -> Iterator[Goal]:
    def refuses(text: str, pod: Obj) -> Goal:
        refusal = cluster.refusal_of(pod) or ""
        is_met = "ValidatingAdmissionPolicy" in refusal
        admitted = f"it is admitted in {pod['metadata']['namespace']}"
        return Goal(text, is_met, "it is" if is_met else refusal or admitted)

    def admits(text: str, *pods: Obj) -> Goal:
        refusal = next(filter(None, map(cluster.refusal_of, pods)), "")
        return Goal(text, not refusal, refusal or "admitted")

    yield refuses("A pod that tolerates everything is refused", _pod(cluster.namespace, KEYLESS))
    yield refuses(
        "So is one with a keyless toleration among others",
        _pod(cluster.namespace, NAMED, KEYLESS_WITH_EFFECT, NAMED | {"key": "team"}),
    )
    text = "Such a pod is refused in other namespaces too"
    yield all_of(text, *(refuses(text, _pod(each, KEYLESS)) for each in ("default", "kube-public")))
    yield admits("Other pods are admitted", _pod(cluster.namespace), _pod(cluster.namespace, NAMED))
    yield admits("A node agent is admitted in kube-system", _pod("kube-system", KEYLESS))


def _pod(namespace: str, *tolerations: Obj) -> Obj:
    containers = [{"name": "trial", "image": "nginx:1.29-alpine"}]
    return {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": "admission-trial", "namespace": namespace},
        "spec": {"containers": containers, "tolerations": list(tolerations)},
    }
