"""Applying the standard NodeReadinessRules, and deleting rules together with their taints."""

import logging
from collections.abc import Collection, Iterable, Iterator

from kubelings.addons.pod.programs import ADDON_LABEL
from kubelings.addons.readiness.host import manifests, nodes, waits
from kubelings.addons.readiness.rule import CRD, FINALIZER
from kubelings.addons.waiting import wait_until_done
from kubelings.errors import EnvironmentFailed
from kubelings.kube.api import Api, ApiError
from kubelings.kube.objects import name_of
from kubelings.kube.resources import RULES

_log = logging.getLogger(__name__)

STANDARD_RULES = tuple(manifests.rules())
_CLEAN_UP_SECONDS = 10


def apply_rules(api: Api, names: Iterable[str]) -> None:
    """Apply rules and wait for them. Conditions come first, or healthy nodes would be tainted."""
    for name in names:
        rule = manifests.rules()[name]
        # With its finalizer in place, the controller need not pause before the first pass.
        rule["metadata"] |= {"finalizers": [FINALIZER], "labels": {ADDON_LABEL: "rule"}}
        api.apply(rule)
    wait_until_done(lambda: waits.rules_pending(api))


def delete_rules(api: Api, names: Collection[str] | None = None) -> None:
    """Delete the named rules, or all of them, whether or not a controller runs."""
    if not api.get("CustomResourceDefinition", CRD):
        return
    rules = [rule for rule in api.items(RULES) if names is None or name_of(rule) in names]
    for rule in rules:
        api.delete(RULES, name_of(rule))

    def left() -> Iterator[str]:
        return (name for name in map(name_of, rules) if api.get(RULES, name))

    if not any(waits.controller_pending(api)):
        try:
            wait_until_done(left, _CLEAN_UP_SECONDS)
        except EnvironmentFailed as failure:
            _log.warning("The controller did not clean up: %s", failure.cause)
    # What a stopped controller would leave, and what any leaves on a relabelled node.
    for name in left():
        try:
            api.patch(RULES, name, {"metadata": {"finalizers": None}})
        except ApiError as refusal:
            _log.info("Rule %s kept its finalizer: %s", name, refusal.cause)
    for node in api.items("Node") if rules else ():
        nodes.remove_taints(api, name_of(node), [rule["spec"]["taint"] for rule in rules])
