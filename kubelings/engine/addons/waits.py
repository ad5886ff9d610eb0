"""Waiting for the add-ons to do their work. Nothing here sets a condition or a taint.

Each function yields what has yet to happen, so a wait that runs out can say what it lacked.
"""

import time
from collections.abc import Callable, Iterable, Iterator

from kubelings.addons import manifests
from kubelings.addons.gpu import cards, faults, judge, override
from kubelings.addons.gpu.vendors import VENDORS, Vendor
from kubelings.addons.health.agents import AGENTS
from kubelings.addons.health.report import Reason
from kubelings.addons.mirror import SYSTEM_NAMESPACE
from kubelings.addons.programs import ADDON_LABEL
from kubelings.addons.readiness import rule as rules
from kubelings.addons.readiness.controller import STARTED
from kubelings.errors import EnvironmentFailed
from kubelings.kube.api import Api, ApiError
from kubelings.kube.objects import (
    Obj,
    condition_of,
    dig,
    is_ready,
    is_terminating,
    labels_of,
    name_of,
)
from kubelings.kube.resources import RULES
from kubelings.placement.taints import hard_taints, untolerated

_PATIENCE_SECONDS = 120
_POLL_SECONDS = 0.08


def wait_until_done(pending: Callable[[], Iterable[str]], seconds: float | None = None) -> None:
    deadline = time.monotonic() + (seconds or _PATIENCE_SECONDS)
    while lack := next(iter(pending()), None):
        if time.monotonic() > deadline:
            raise EnvironmentFailed(
                f"Gave up waiting for the add-ons: {lack}.",
                "Look at `kubelings kubectl get pods -A`, or run `kubelings reset`.",
            )
        time.sleep(_POLL_SECONDS)


def running_pods(api: Api) -> dict[tuple[str, str], Obj]:
    """By DaemonSet and node."""
    pods = api.items("Pod", SYSTEM_NAMESPACE, {"labelSelector": ADDON_LABEL})
    return {
        (labels_of(pod).get("app", ""), pod["spec"]["nodeName"]): pod
        for pod in pods
        if is_ready(pod)
    }


def crd_pending(api: Api) -> Iterator[str]:
    crd = api.get("CustomResourceDefinition", manifests.CRD) or {}
    if condition_of(crd, "Established").get("status") != "True":
        yield f"{manifests.CRD} is not established"


def controller_pending(api: Api) -> Iterator[str]:
    pods = api.items("Pod", manifests.CONTROLLER_NAMESPACE)
    ours = [pod for pod in pods if name_of(pod).startswith(manifests.CONTROLLER)]
    if not (pod := next(filter(is_ready, ours), None)):
        waiting = dig(ours, 0, "status", "containerStatuses", 0, "state", "waiting", "reason")
        yield "the controller's pod is not ready" + (f" ({waiting})" if waiting else "")
    elif ADDON_LABEL in labels_of(pod):  # Upstream's has a readiness probe to say this.
        log = api.resource("Pod").path(manifests.CONTROLLER_NAMESPACE, name_of(pod), "log")
        try:
            if STARTED not in api.text(log, {"limitBytes": 65536}):
                yield "the controller has not begun to watch"
        except ApiError as refusal:
            yield f"the controller's log cannot be read ({refusal.cause})"


def daemon_sets_pending(api: Api, daemon_sets: list[Obj]) -> Iterator[str]:
    pods, nodes = running_pods(api), list(filter(is_ready, api.items("Node")))
    for daemon_set in daemon_sets:
        template = daemon_set["spec"]["template"]
        generation = daemon_set["metadata"]["annotations"][
            "deprecated.daemonset.template.generation"
        ]
        for node in nodes:
            is_selected = template["spec"]["nodeSelector"].items() <= labels_of(node).items()
            if is_selected and not untolerated(template, hard_taints(node)):
                pod = pods.get((name_of(daemon_set), name_of(node)), {})
                if labels_of(pod).get("pod-template-generation") != generation:
                    yield f"{name_of(daemon_set)} is not running on {name_of(node)}"


def conditions_pending(api: Api) -> Iterator[str]:
    """Wherever a reporter runs, its condition should come to say what is true of the node."""
    pods = running_pods(api)
    for node in filter(is_ready, api.items("Node")):
        name = name_of(node)
        running = {app for app, host in pods if host == name}
        expected: dict[str, tuple[Reason, list[str]] | None] = {}
        for agent in AGENTS.values() if manifests.AGENT_REPORTER in running else ():
            if agent.name not in running:
                expected[agent.condition] = Reason.NO_CONNECTION, []
            else:
                problem = agent.problem(config_map(api, agent.config_map), name)
                expected[agent.condition] = Reason.NOT_READY if problem else Reason.OK, []
        for vendor in VENDORS.values():
            if {vendor.reporter, vendor.exporter} <= running:
                expected[vendor.condition] = _gpu_verdict(api, vendor, name)
            elif vendor.reporter in running:
                expected[vendor.condition] = Reason.NO_CONNECTION, []
        for kind, verdict in expected.items():
            condition = condition_of(node, kind)
            reason, named = verdict or (condition.get("reason"), [])
            if not condition:
                yield f"{name} has no {kind} condition"
            elif condition.get("reason") != reason or not all(
                each in condition.get("message", "") for each in named
            ):
                yield f"{kind} on {name} says {condition.get('message')!r}, not {reason}"


def rules_pending(api: Api) -> Iterator[str]:
    """Of the three standard rules, those that exist should have been acted on."""
    nodes = api.items("Node")
    for obj in api.items(RULES, query={"labelSelector": ADDON_LABEL}):
        rule = rules.Rule(obj)
        if rule.dry_run or is_terminating(obj):
            continue
        if dig(obj, "status", "observedGeneration") != obj["metadata"]["generation"]:
            yield f"the controller has not evaluated rule {rule.name}"
        for node in nodes:
            if rule.action_for(node) is not rules.TaintChange.NOTHING:
                yield f"rule {rule.name} has not been enforced on {name_of(node)}"


def config_map(api: Api, name: str) -> Obj | None:
    return api.get("ConfigMap", name, SYSTEM_NAMESPACE)


def _gpu_verdict(api: Api, vendor: Vendor, node: str) -> tuple[Reason, list[str]] | None:
    """The reason, and what the message names. None when that rests on what a program remembers."""
    try:
        present = faults.on_node(config_map(api, faults.CONFIG_MAP), node)
        changes = override.in_config_map(config_map(api, override.CONFIG_MAP))
    except (faults.UnreadableFaults, override.MalformedOverride):
        return None
    if outage := faults.outage_among(present):
        return Reason.NOT_READY if outage is faults.Outage.HTTP_500 else Reason.NO_CONNECTION, []
    found = cards.findings(vendor, node, present, changes)
    named = [f"{each.place}: {each.metric} is" for each in found[: judge.MAX_NAMED]]
    return Reason.METRIC_FAULT if found else Reason.OK, named
