"""What the add-ons put on Node objects, and taking it off again."""

from collections.abc import Callable, Iterable

from kubelings.addons.gpu.vendors import BRAND_LABEL, CARDS, VENDORS, Vendor
from kubelings.addons.health.agents import AGENTS, NODE_LABEL
from kubelings.errors import EnvironmentFailed
from kubelings.kube.api import Api
from kubelings.kube.objects import Obj, labels_of, name_of
from kubelings.kube.waiting import retry_on_conflict
from kubelings.placement.taints import taints_of


def gpu_nodes(api: Api) -> dict[str, str]:
    """The nodes that have cards, with their vendors."""
    nodes = api.items("Node", query={"labelSelector": f"{BRAND_LABEL} in ({','.join(VENDORS)})"})
    return {name_of(node): labels_of(node)[BRAND_LABEL] for node in nodes}


def vendor_taint(vendor: Vendor) -> Obj:
    return {"key": vendor.resource, "effect": "NoSchedule"}


def fit_cards(api: Api, node: str, vendor: Vendor) -> None:
    taint = vendor_taint(vendor)
    _edit_taints(api, node, lambda taints: [*_without(taints, [taint]), taint])
    # A real kubelet would take 8 s to copy capacity into allocatable.
    _set_resource(api, node, {vendor.resource: str(CARDS)})
    api.patch("Node", node, {"metadata": {"labels": vendor.labels}})


def remove_cards(api: Api) -> None:
    for node, brand in gpu_nodes(api).items():
        vendor = VENDORS[brand]
        remove_taints(api, node, [vendor_taint(vendor)])
        _set_resource(api, node, {vendor.resource: None})
        _remove_conditions(api, node, [vendor.condition])
        api.patch("Node", node, {"metadata": {"labels": dict.fromkeys(vendor.labels)}})


def enrol(api: Api, node: str) -> None:
    """The agents' DaemonSets and their rule all select this label."""
    _existing(api, node)
    api.patch("Node", node, {"metadata": {"labels": {NODE_LABEL: "true"}}})


def release_enrolled(api: Api) -> None:
    for node in map(name_of, api.items("Node", query={"labelSelector": NODE_LABEL})):
        _remove_conditions(api, node, [agent.condition for agent in AGENTS.values()])
        api.patch("Node", node, {"metadata": {"labels": {NODE_LABEL: None}}})


def remove_taints(api: Api, node: str, unwanted: list[Obj]) -> None:
    _edit_taints(api, node, lambda taints: _without(taints, unwanted))


def _existing(api: Api, name: str) -> Obj:
    if not (node := api.get("Node", name)):
        raise EnvironmentFailed(f"The cluster has no node {name}.", "Run `kubelings reset`.")
    return node


def _without(taints: list[Obj], unwanted: list[Obj]) -> list[Obj]:
    identities = [(taint["key"], taint["effect"]) for taint in unwanted]
    return [taint for taint in taints if (taint["key"], taint["effect"]) not in identities]


def _edit_taints(api: Api, name: str, edit: Callable[[list[Obj]], list[Obj]]) -> None:
    def attempt() -> None:
        node = _existing(api, name)
        if (taints := edit(taints_of(node))) != taints_of(node):
            unchanged = {"resourceVersion": node["metadata"]["resourceVersion"]}
            api.patch("Node", name, {"metadata": unchanged, "spec": {"taints": taints or None}})

    retry_on_conflict(attempt)


def _set_resource(api: Api, node: str, amount: dict[str, str | None]) -> None:
    status = {"capacity": amount, "allocatable": amount}
    api.patch("Node", node, {"status": status}, subresource="status")


def _remove_conditions(api: Api, node: str, types: Iterable[str]) -> None:
    status = {"conditions": [{"type": each, "$patch": "delete"} for each in types]}
    api.patch("Node", node, {"status": status}, subresource="status", patch_type="strategic-merge")
