"""Driving the fake cards. A fault is only stored; exporter, reporter and controller do the rest."""

from collections.abc import Callable
from enum import Enum

from kubelings.addons.gpu import cards, faults
from kubelings.addons.gpu.faults import Fault, Outage
from kubelings.addons.gpu.metrics import served_name
from kubelings.addons.gpu.scrape import METRIC_NAME
from kubelings.addons.gpu.vendors import AMD, CARDS, NVIDIA, VENDORS, XID_METRIC, Vendor, canonical
from kubelings.addons.mirror import SYSTEM_NAMESPACE
from kubelings.engine.addons import node_marks
from kubelings.engine.addons.waits import config_map
from kubelings.errors import BadInput, EnvironmentFailed
from kubelings.kube.api import Api
from kubelings.kube.objects import Obj
from kubelings.kube.waiting import retry_on_conflict

_LONGEST_NAME = 200


class Remedy(Enum):
    REPAIR = "repair"  # Lasting faults stay.
    REPLACE = "replace"


def vendors_by_node(api: Api) -> dict[str, Vendor]:
    if not (nodes := node_marks.gpu_nodes(api)):
        raise BadInput("No node has GPUs.", "Run `kubelings addon install gpu`.")
    return {node: VENDORS[vendor] for node, vendor in nodes.items()}


def vendor_of(api: Api, node: str) -> Vendor:
    if node not in (nodes := vendors_by_node(api)):
        raise BadInput(f"{node} is not a GPU node.", f"Choose from {', '.join(nodes)}.")
    return nodes[node]


def check_card(card: object) -> int:
    if type(card) is not int or card not in range(CARDS):
        raise BadInput(f"There is no GPU {card!r}.", f"A node has GPUs 0 to {CARDS - 1}.")
    return card


def describe_fault(
    card: object, xid: object, metric: object, value: object, outage: object, lasting: object
) -> Fault:
    """The fault that these options mean, whether from a scene or a command. None is not given."""
    if [xid, metric, outage].count(None) != 2:
        raise BadInput("A fault is exactly one of an XID, a metric or an outage.")
    if value is not None and metric is None:
        raise BadInput("A value goes with a metric.", "Name the metric, or leave the value out.")
    if not isinstance(lasting, bool):
        raise BadInput(f"`lasting` is true or false, not {lasting!r}.")
    if outage is not None:
        if not isinstance(outage, str) or outage not in list(Outage):
            raise BadInput(f"There is no outage {outage!r}.", f"Choose from {', '.join(Outage)}.")
        return Fault(check_card(card), outage=Outage(outage), lasting=lasting)
    if xid is not None:
        if type(xid) is not int or not 0 < xid < 1000:
            raise BadInput(f"{xid!r} is not an XID.", "Give a code from 1 to 999, such as 79.")
        return Fault(check_card(card), XID_METRIC, xid, lasting=lasting)
    if (
        not isinstance(metric, str)
        or len(metric) > _LONGEST_NAME
        or not METRIC_NAME.fullmatch(metric)
    ):
        raise BadInput(f"{metric!r} is not a metric name.", "`kubelings gpu scrape` lists them.")
    return Fault(check_card(card), metric, _reading(1 if value is None else value), lasting=lasting)


def inject(api: Api, node: str, fault: Fault) -> Fault:
    """Returns the fault with its metric spelt as the node's exporter serves it."""
    vendor = vendor_of(api, node)
    if fault.metric:
        _check_reading(vendor, node, fault)
        fault = fault._replace(metric=served_name(vendor, fault.metric))
    _edit(api, node, lambda present: [*(f for f in present if not fault.replaces(f)), fault])
    return fault


def heal(api: Api, node: str, card: int | None, remedy: Remedy) -> tuple[list[Fault], list[Fault]]:
    """The faults that went, and the lasting ones that stayed."""
    vendor_of(api, node)

    def is_chosen(fault: Fault) -> bool:
        return card in (None, fault.card)

    def stays(fault: Fault) -> bool:
        return not is_chosen(fault) or (fault.lasting and remedy is Remedy.REPAIR)

    try:
        before = _edit(api, node, lambda present: list(filter(stays, present)))
    except _Unreadable:
        if card is not None or remedy is Remedy.REPAIR:
            raise
        api.patch("ConfigMap", faults.CONFIG_MAP, {"data": {node: None}}, SYSTEM_NAMESPACE)
        before = []
    return [f for f in before if not stays(f)], [f for f in before if stays(f) and is_chosen(f)]


def faults_on(stored: Obj | None, node: str) -> list[Fault]:
    try:
        return faults.on_node(stored, node)
    except faults.UnreadableFaults as error:
        raise _Unreadable(
            f"The {error}.", f"Run `kubelings gpu heal {node} --replace` for new cards."
        ) from error


class _Unreadable(EnvironmentFailed):
    pass


def _reading(value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float) or not abs(value) < 1e30:
        raise BadInput(f"{value!r} cannot be a metric's value.", "Give an ordinary number.")
    return int(value) if value == int(value) else value


def _check_reading(vendor: Vendor, node: str, fault: Fault) -> None:
    other, sign = (NVIDIA, "dcgm_") if vendor is AMD else (AMD, "gpu_")
    if canonical(fault.metric).startswith(sign):
        what = "An XID" if fault.metric == XID_METRIC else fault.metric
        raise BadInput(
            f"{what} is {other.title}'s, and {node} has {vendor.title} cards.",
            f"Try --metric {served_name(vendor, vendor.tracked[1])}.",
        )
    if cards.is_omitted(vendor, fault.value):
        raise BadInput(
            f"{vendor.title}'s exporter takes {fault.value} to mean that there is no reading.",
            "Choose another value.",
        )


def _edit(api: Api, node: str, edit: Callable[[list[Fault]], list[Fault]]) -> list[Fault]:
    """Returns what was stored before. Two commands at once both take effect."""

    def attempt() -> list[Fault]:
        stored = config_map(api, faults.CONFIG_MAP)
        before = faults_on(stored, node)
        data = {node: faults.encode(edit(before))}
        if stored:
            unchanged = {"resourceVersion": stored["metadata"]["resourceVersion"]}
            patch = {"metadata": unchanged, "data": data}
            api.patch("ConfigMap", faults.CONFIG_MAP, patch, SYSTEM_NAMESPACE)
        elif data[node]:
            metadata = {"name": faults.CONFIG_MAP, "namespace": SYSTEM_NAMESPACE}
            api.create(
                {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data}
            )
        return before

    return retry_on_conflict(attempt)
