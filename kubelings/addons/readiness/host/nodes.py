"""Editing the taints and conditions that the add-ons leave on Node objects."""

from collections.abc import Callable, Iterable

from kubelings.errors import EnvironmentFailed
from kubelings.kube.api import Api
from kubelings.kube.objects import Obj
from kubelings.kube.taints import taints_of
from kubelings.kube.waiting import retry_on_conflict


def require_node(api: Api, name: str) -> Obj:
    if not (node := api.get("Node", name)):
        raise EnvironmentFailed(f"The cluster has no node {name}.", "Run `kubelings reset`.")
    return node


def add_taint(api: Api, node: str, taint: Obj) -> None:
    _edit_taints(api, node, lambda taints: [*_without(taints, [taint]), taint])


def remove_taints(api: Api, node: str, unwanted: list[Obj]) -> None:
    _edit_taints(api, node, lambda taints: _without(taints, unwanted))


def remove_conditions(api: Api, node: str, types: Iterable[str]) -> None:
    status = {"conditions": [{"type": each, "$patch": "delete"} for each in types]}
    api.patch("Node", node, {"status": status}, subresource="status", patch_type="strategic-merge")


def _without(taints: list[Obj], unwanted: list[Obj]) -> list[Obj]:
    identities = [(taint["key"], taint["effect"]) for taint in unwanted]
    return [taint for taint in taints if (taint["key"], taint["effect"]) not in identities]


def _edit_taints(api: Api, name: str, edit: Callable[[list[Obj]], list[Obj]]) -> None:
    def attempt() -> None:
        node = require_node(api, name)
        if (taints := edit(taints_of(node))) != taints_of(node):
            unchanged = {"resourceVersion": node["metadata"]["resourceVersion"]}
            api.patch("Node", name, {"metadata": unchanged, "spec": {"taints": taints or None}})

    retry_on_conflict(attempt)
