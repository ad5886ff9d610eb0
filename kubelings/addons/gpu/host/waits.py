"""What the GPU conditions should come to say, given the stored faults."""

from collections.abc import Collection

from kubelings.addons.gpu import cards, faults, judge, override
from kubelings.addons.gpu.vendors import VENDORS, Vendor
from kubelings.addons.readiness.endpoint import ConditionReason
from kubelings.addons.readiness.host.waits import ExpectedCondition, config_map
from kubelings.kube.api import Api


def gpu_conditions(api: Api, node: str, running: Collection[str]) -> dict[str, ExpectedCondition]:
    """Predict the conditions of a node on which these DaemonSets run."""
    return {
        vendor.condition: _from_cards(api, vendor, node)
        if vendor.exporter in running
        else ExpectedCondition(ConditionReason.NO_CONNECTION)
        for vendor in VENDORS.values()
        if vendor.reporter in running
    }


def _from_cards(api: Api, vendor: Vendor, node: str) -> ExpectedCondition:
    try:
        present = faults.on_node(config_map(api, faults.CONFIG_MAP), node)
        changes = override.in_config_map(config_map(api, override.CONFIG_MAP))
    except (faults.UnreadableFaults, override.MalformedOverride):
        return ExpectedCondition(None)  # It rests on what the programs remember.
    if (outage := faults.outage_among(present)) is faults.Outage.HTTP_500:
        return ExpectedCondition(ConditionReason.NOT_READY)
    if outage:
        return ExpectedCondition(ConditionReason.NO_CONNECTION)
    found = cards.findings(vendor, node, present, changes)
    named = [f"{each.place}: {each.metric} is" for each in found[: judge.MAX_NAMED]]
    return ExpectedCondition(ConditionReason.METRIC_FAULT if found else ConditionReason.OK, named)
