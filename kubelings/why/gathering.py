"""Fetching what `why` needs to explain one pod. It only reads, and lists only what bears on it."""

from collections.abc import Callable
from difflib import get_close_matches

from kubelings.errors import BadInput, EnvironmentFailed
from kubelings.kube.api import Api, ApiError
from kubelings.kube.objects import Obj, name_of
from kubelings.kube.resources import RULES, Resource
from kubelings.kube.taints import taints_of
from kubelings.placement.cluster_state import ClusterState, Hidden, namespace_or_default
from kubelings.placement.explanation import Explanation, explain_pod
from kubelings.placement.pod_affinity import selects_namespaces, some_of
from kubelings.placement.readiness import is_readiness_taint
from kubelings.placement.volumes import claim_names

_UNFINISHED = {"fieldSelector": "status.phase!=Succeeded,status.phase!=Failed"}

# Given a kind, a namespace or "", and what to record if the list is forbidden.
_Lister = Callable[[str | Resource, str, Hidden], list[Obj]]


def explain_from_api(api: Api, name: str, namespace: str) -> Explanation:
    pod = _get_pod(api, name.removeprefix("pod/").removeprefix("pods/"), namespace)
    hidden: set[Hidden] = set()

    def listed(kind: str | Resource, scope: str, if_forbidden: Hidden) -> list[Obj]:
        objects = []
        try:
            for page in api.pages(kind, scope, _UNFINISHED if kind == "Pod" else None):
                for item in page["items"]:
                    item["metadata"].pop("managedFields", None)  # Half the bulk, and of no use.
                objects += page["items"]
        except ApiError as refusal:
            if refusal.code == 403:
                hidden.add(if_forbidden)
            elif refusal.code != 404:
                raise
        return objects

    return explain_pod(pod, _gather(pod, listed, hidden))


def _gather(pod: Obj, listed: _Lister, hidden: set[Hidden]) -> ClusterState:
    nodes = listed("Node", "", Hidden.NODES)
    if not nodes:
        return ClusterState((), (), hidden=frozenset(hidden))
    pods = listed("Pod", "", Hidden.OTHER_PODS)
    if Hidden.OTHER_PODS in hidden:
        pods = listed("Pod", namespace_or_default(pod), Hidden.OWN_PODS)

    def listed_if(needed: object, kind: str | Resource, what: Hidden, scope: str = "") -> list[Obj]:
        return listed(kind, scope, what) if needed else []

    gated = any(is_readiness_taint(taint) for node in nodes for taint in taints_of(node))
    claims = listed_if(
        claim_names(pod), "PersistentVolumeClaim", Hidden.CLAIMS, namespace_or_default(pod)
    )
    return ClusterState(
        nodes,
        pods,
        listed_if(any(map(selects_namespaces, [pod, *pods])), "Namespace", Hidden.NAMESPACES),
        claims,
        listed_if(claims, "PersistentVolume", Hidden.VOLUMES),
        listed_if(claims, "StorageClass", Hidden.STORAGE_CLASSES),
        listed_if(gated, RULES, Hidden.READINESS_RULES),
        frozenset(hidden),
    )


def _get_pod(api: Api, name: str, namespace: str) -> Obj:
    for word, what in ((name, "pod"), (namespace, "namespace")):
        if word in ("", ".", "..") or "/" in word or "%" in word:
            raise BadInput(
                f"{word!r} cannot be the name of a {what}.",
                "Give one pod, as `kubectl get pods` names it: kubelings why POD -n NAMESPACE",
            )
    try:
        pod = api.get("Pod", name, namespace)
    except ApiError as refusal:
        if refusal.code == 401:
            raise EnvironmentFailed(
                f"The cluster at {api.server} does not accept these credentials.",
                "Log in again, and see that `kubectl get pods` works with the same kubeconfig.",
            ) from refusal
        if refusal.code == 403:
            raise EnvironmentFailed(
                f"You may not read that pod: {refusal.cause}",
                f"Check the namespace (-n), or ask for `get` on pods in {namespace}.",
            ) from refusal
        raise
    if pod is None:
        raise BadInput(
            f"There is no pod {name} in namespace {namespace}.", _other_pods(api, name, namespace)
        )
    return pod


def _other_pods(api: Api, name: str, namespace: str) -> str:
    try:
        pending = api.items(
            "Pod", namespace, {"fieldSelector": "status.phase=Pending"}, metadata_only=True
        )
    except ApiError:
        pending = []
    names = list(map(name_of, pending))
    if alike := [each for each in names if each.startswith(name)] or get_close_matches(name, names):
        return f"Did you mean {alike[0]}?"
    if names:
        return f"Pending there: {some_of(names, 5)}."
    return "`kubectl get pods -A` lists them all; give another namespace with -n."
