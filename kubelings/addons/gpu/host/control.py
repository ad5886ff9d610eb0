"""Driving the fake cards. A fault is only stored; exporter, reporter and controller do the rest."""

from collections.abc import Callable

from kubelings.addons.gpu import cards, faults
from kubelings.addons.gpu.faults import Fault, Outage
from kubelings.addons.gpu.metrics import served_name
from kubelings.addons.gpu.scrape import METRIC_NAME
from kubelings.addons.gpu.vendors import (
    AMD,
    BRAND_LABEL,
    CARDS,
    NVIDIA,
    VENDORS,
    XID_METRIC,
    Vendor,
    canonical,
)
from kubelings.addons.pod.programs import SYSTEM_NAMESPACE
from kubelings.addons.readiness.host.waits import config_map
from kubelings.errors import BadInput, EnvironmentFailed
from kubelings.kube.api import Api
from kubelings.kube.objects import Obj, labels_of, name_of
from kubelings.kube.waiting import retry_on_conflict

_MAX_NAME_LENGTH = 200


def gpu_nodes(api: Api) -> dict[str, str]:
    """Return the nodes that have cards, with their vendors' names."""
    nodes = api.items("Node", query={"labelSelector": f"{BRAND_LABEL} in ({','.join(VENDORS)})"})
    return {name_of(node): labels_of(node)[BRAND_LABEL] for node in nodes}


def vendors_by_node(api: Api) -> dict[str, Vendor]:
    if not (nodes := gpu_nodes(api)):
        raise BadInput("No node has GPUs.", "Run `kubelings addon install gpu`.")
    return {node: VENDORS[vendor] for node, vendor in nodes.items()}


def vendor_of(api: Api, node: str) -> Vendor:
    if node not in (nodes := vendors_by_node(api)):
        raise BadInput(f"{node} is not a GPU node.", f"Choose from {', '.join(nodes)}.")
    return nodes[node]


def check_card(card: int) -> int:
    if card not in range(CARDS):
        raise BadInput(f"There is no GPU {card!r}.", f"A node has GPUs 0 to {CARDS - 1}.")
    return card


def make_fault(
    card: int,
    xid: int | None,
    metric: str | None,
    value: float | None,
    outage: str | None,
    lasting: bool,
) -> Fault:
    """Make the fault that a step's or a command's options mean. None stands for one not given."""
    if [xid, metric, outage].count(None) != 2:
        raise BadInput("A fault is exactly one of an XID, a metric or an outage.")
    if value is not None and metric is None:
        raise BadInput("A value goes with a metric.", "Name the metric, or leave the value out.")
    if outage is not None:
        if outage not in list(Outage):
            raise BadInput(f"There is no outage {outage!r}.", f"Choose from {', '.join(Outage)}.")
        return Fault(check_card(card), outage=Outage(outage), lasting=lasting)
    if xid is not None:
        if not 0 < xid < 1000:
            raise BadInput(f"{xid!r} is not an XID.", "Give a code from 1 to 999, such as 79.")
        return Fault(check_card(card), XID_METRIC, xid, lasting=lasting)
    if metric is None or len(metric) > _MAX_NAME_LENGTH or not METRIC_NAME.fullmatch(metric):
        raise BadInput(f"{metric!r} is not a metric name.", "`kubelings gpu scrape` lists them.")
    return Fault(check_card(card), metric, _reading(1 if value is None else value), lasting=lasting)


def inject(api: Api, node: str, fault: Fault) -> Fault:
    """Store a fault, and return it with its metric spelt as the node's exporter serves it."""
    vendor = vendor_of(api, node)
    if fault.metric:
        _check_reading(vendor, node, fault)
        fault = fault._replace(metric=served_name(vendor, fault.metric))
    _edit(api, node, lambda present: [*(f for f in present if not fault.replaces(f)), fault])
    return fault


def heal(
    api: Api, node: str, card: int | None, *, replace: bool = False
) -> tuple[list[Fault], list[Fault]]:
    """Repair or replace cards. Return the faults that went, and the lasting ones that stayed."""
    if card is not None:
        check_card(card)
    vendor_of(api, node)

    def is_chosen(fault: Fault) -> bool:
        return card in (None, fault.card)

    def stays(fault: Fault) -> bool:
        return not is_chosen(fault) or (fault.lasting and not replace)

    try:
        before = _edit(api, node, lambda present: list(filter(stays, present)))
    except _Unreadable:
        if card is not None or not replace:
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


def _reading(value: float) -> float:
    if not abs(value) < 1e30:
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
    """Edit a node's faults, and return the earlier ones. Two commands at once both take effect."""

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
