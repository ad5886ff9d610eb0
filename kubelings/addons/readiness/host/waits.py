"""What the controller and the reporters have yet to do. Nothing here does it for them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from typing import NamedTuple

from kubelings.addons.pod.programs import ADDON_LABEL, SYSTEM_NAMESPACE
from kubelings.addons.readiness import rule as rules
from kubelings.addons.readiness.agents import AGENT_REPORTER, AGENTS
from kubelings.addons.readiness.controller import STARTED
from kubelings.addons.readiness.endpoint import ConditionReason
from kubelings.addons.readiness.rule import CONTROLLER, CONTROLLER_NAMESPACE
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
from kubelings.kube.taints import hard_taints, untolerated


class ExpectedCondition(NamedTuple):
    reason: ConditionReason | None  # None if any will do.
    mentions: Sequence[str] = ()


# From a node's name and the DaemonSets that run on it to its conditions, by type.
Prediction = Callable[[Api, str, Collection[str]], dict[str, ExpectedCondition]]


def running_pods(api: Api) -> dict[tuple[str, str], Obj]:
    """Return the add-ons' ready pods, by DaemonSet and node."""
    pods = api.items("Pod", SYSTEM_NAMESPACE, {"labelSelector": ADDON_LABEL})
    return {
        (labels_of(pod).get("app", ""), pod["spec"]["nodeName"]): pod
        for pod in pods
        if is_ready(pod)
    }


def controller_pending(api: Api) -> Iterator[str]:
    pods = api.items("Pod", CONTROLLER_NAMESPACE)
    ours = [pod for pod in pods if name_of(pod).startswith(CONTROLLER)]
    if not (pod := next(filter(is_ready, ours), None)):
        waiting = dig(ours, 0, "status", "containerStatuses", 0, "state", "waiting", "reason")
        yield "the controller's pod is not ready" + (f" ({waiting})" if waiting else "")
    elif ADDON_LABEL in labels_of(pod):  # Upstream's has a readiness probe to say this.
        log = api.resource("Pod").path(CONTROLLER_NAMESPACE, name_of(pod), "log")
        try:
            if STARTED not in api.text(log, {"limitBytes": 65536}):
                yield "the controller has not begun to watch"
        except ApiError as refusal:
            yield f"the controller's log cannot be read ({refusal.cause})"


def daemon_sets_pending(api: Api, names: Iterable[str]) -> Iterator[str]:
    pods, nodes = running_pods(api), list(filter(is_ready, api.items("Node")))
    for name in names:
        daemon_set = api.request("GET", api.resource("DaemonSet").path(SYSTEM_NAMESPACE, name))
        template = daemon_set["spec"]["template"]
        generation = daemon_set["metadata"]["annotations"][
            "deprecated.daemonset.template.generation"
        ]
        for node in nodes:
            is_selected = template["spec"]["nodeSelector"].items() <= labels_of(node).items()
            if is_selected and not untolerated(template, hard_taints(node)):
                pod = pods.get((name, name_of(node)), {})
                if labels_of(pod).get("pod-template-generation") != generation:
                    yield f"{name} is not running on {name_of(node)}"


def conditions_pending(api: Api, predict: Prediction) -> Iterator[str]:
    """Yield each condition that does not yet say what is true of its node."""
    pods = running_pods(api)
    for node in filter(is_ready, api.items("Node")):
        name = name_of(node)
        running = {app for app, host in pods if host == name}
        for kind, (reason, mentions) in predict(api, name, running).items():
            condition = condition_of(node, kind)
            if not condition:
                yield f"{name} has no {kind} condition"
            elif reason not in (None, condition.get("reason")) or not all(
                each in condition.get("message", "") for each in mentions
            ):
                yield f"{kind} on {name} says {condition.get('message')!r}, not {reason}"


def agent_conditions(api: Api, node: str, running: Collection[str]) -> dict[str, ExpectedCondition]:
    """Predict the agents' conditions on a node on which these DaemonSets run."""
    expected = {}
    for agent in AGENTS.values() if AGENT_REPORTER in running else ():
        if agent.name not in running:
            reason = ConditionReason.NO_CONNECTION
        elif agent.problem(config_map(api, agent.config_map), node):
            reason = ConditionReason.NOT_READY
        else:
            reason = ConditionReason.OK
        expected[agent.condition] = ExpectedCondition(reason)
    return expected


def rules_pending(api: Api) -> Iterator[str]:
    """Yield what the controller has yet to do for the add-ons' rules."""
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
