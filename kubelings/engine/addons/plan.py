"""What to install, read from a scene's options or a command's, with precise errors."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, field
from typing import Any

from kubelings.addons import manifests
from kubelings.addons.gpu.vendors import VENDORS
from kubelings.addons.health.agents import AGENTS
from kubelings.cluster.backend import WORKERS
from kubelings.errors import BadInput

ADDONS = ("readiness", "gpu")
CRITICAL_RULE = "critical-components"

_OPTIONS = {
    "readiness": ("agents", "rules", "break", "heal", "without-toleration"),
    "gpu": (*VENDORS, "rules", "without-toleration"),
}
_DAEMON_SETS = {
    "readiness": [*AGENTS, manifests.AGENT_REPORTER],
    "gpu": [name for vendor in VENDORS.values() for name in (vendor.exporter, vendor.reporter)],
}


@dataclass(frozen=True)
class Plan:
    """The controller is always part of it."""

    agent_nodes: list[str] = field(default_factory=list)
    gpu_nodes: dict[str, str] = field(default_factory=dict)  # Each node's vendor.
    rules: list[str] = field(default_factory=list)
    without_toleration: list[str] = field(default_factory=list)
    broken: dict[str, list[str]] = field(default_factory=dict)  # Each agent's nodes.
    healed: dict[str, list[str]] = field(default_factory=dict)


def read_plan(options: object, present_gpus: Mapping[str, str]) -> Plan:
    """`present_gpus` are the nodes that have cards already, with their vendors."""
    if not isinstance(options, Mapping) or options.get("name") not in ADDONS:
        raise BadInput("An addon step needs `name: readiness` or `name: gpu`.")
    name = options["name"]
    refuse_unknown(options, ("name", *_OPTIONS[name]), f"The {name} add-on")
    bare = names_in(options, "without-toleration", _DAEMON_SETS[name])
    rules = names_in(options, "rules", list(manifests.rules()))
    if name == "readiness":
        nodes = names_in(options, "agents", WORKERS)
        if bare and not nodes:
            raise BadInput("`without-toleration` needs `agents` in the same step.")
        return Plan(nodes, {}, rules, bare, _by_agent(options, "break"), _by_agent(options, "heal"))
    gpus = _gpu_nodes(options, present_gpus)
    if "rules" not in options:
        rules = [VENDORS[vendor].rule for vendor in sorted(set(gpus.values()))]
    return Plan([], gpus, rules, bare)


def refuse_unknown(options: Mapping[str, object], known: Collection[str], subject: str) -> None:
    for option in options:
        if option not in known:
            raise BadInput(f"{subject} has no option `{option}`.", f"It takes {', '.join(known)}.")


def names_in(options: Mapping[str, object], option: str, choices: Collection[str]) -> list[str]:
    """One name, a list of them, or `all`."""
    given = options.get(option, [])
    if given == "all":
        return list(choices)
    names: list[Any] = given if isinstance(given, list) else [given]
    for name in names:
        if not isinstance(name, str) or name not in choices:
            raise BadInput(f"`{option}` cannot be {name!r}.", f"Choose from {', '.join(choices)}.")
    return list(dict.fromkeys(names))


def _by_agent(options: Mapping[str, object], option: str) -> dict[str, list[str]]:
    given = options.get(option, {})
    if not isinstance(given, Mapping):
        raise BadInput(f"`{option}` maps an agent to nodes, such as {{cp-bridge: [worker-1]}}.")
    refuse_unknown(given, AGENTS, f"`{option}`")
    return {agent: names_in(given, agent, WORKERS) for agent in given}


def _gpu_nodes(options: Mapping[str, object], present: Mapping[str, str]) -> dict[str, str]:
    if not any(vendor in options for vendor in VENDORS):
        return dict(present) or {"worker-2": "nvidia", "worker-3": "amd"}
    chosen: dict[str, str] = {}
    for vendor in VENDORS:
        for node in names_in(options, vendor, WORKERS):
            if node in chosen:
                raise BadInput(f"{node} cannot have both vendors' cards.", "Choose one for it.")
            if present.get(node, vendor) != vendor:
                raise BadInput(
                    f"{node} already has {VENDORS[present[node]].title} cards.",
                    "Run `kubelings addon remove gpu` first.",
                )
            chosen[node] = vendor
    if not chosen:
        raise BadInput("The gpu add-on needs at least one node under `nvidia` or `amd`.")
    return chosen
