"""Installing and removing the readiness add-on. An install only adds to the last."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

from msgspec import field

from kubelings.addons.addon import Addon, InstallTarget, delete_objects
from kubelings.addons.pod.programs import ADDON_LABEL, SYSTEM_NAMESPACE
from kubelings.addons.readiness.agents import AGENT_REPORTER, AGENTS, BROKEN, NODE_LABEL, mode_key
from kubelings.addons.readiness.host import manifests, nodes, upstream, waits
from kubelings.addons.readiness.host.rules import STANDARD_RULES, apply_rules, delete_rules
from kubelings.addons.readiness.rule import CONTROLLER, CONTROLLER_NAMESPACE, KIND
from kubelings.addons.schema import AddonOptions, expand_names, names_from
from kubelings.addons.waiting import pods_left, wait_until_done
from kubelings.cluster.backend import WORKERS
from kubelings.errors import BadInput, EnvironmentFailed
from kubelings.kube.api import Api
from kubelings.kube.objects import Obj, is_terminating, labels_of, name_of

_SHARED_KINDS = ("Namespace", "CustomResourceDefinition")  # By our controller and upstream's.
_DAEMON_SETS = (*AGENTS, AGENT_REPORTER)

if TYPE_CHECKING:  # mypy cannot follow a Literal that is made from a table.
    _Agent = str
    _Workers = str | list[str]
    _Rules = str | list[str]
    _DaemonSets = str | list[str]
else:
    _Agent = Literal[*AGENTS]
    _Workers, _Rules, _DaemonSets = map(names_from, (WORKERS, STANDARD_RULES, _DAEMON_SETS))


class ReadinessOptions(AddonOptions, frozen=True):
    agents: _Workers = field(default_factory=list)
    rules: _Rules = field(default_factory=list)
    without_toleration: _DaemonSets = field(default_factory=list)
    break_: dict[_Agent, _Workers] = field(default_factory=dict, name="break")
    heal: dict[_Agent, _Workers] = field(default_factory=dict)

    def __post_init__(self) -> None:
        if self.without_toleration and not self.agents:
            raise ValueError("`without-toleration` needs `agents` in the same step")


class ReadinessAddon(Addon[ReadinessOptions]):
    options_schema = ReadinessOptions

    def kinds(self) -> set[str]:
        return {KIND, "ConfigMap", "DaemonSet"}

    def apply(self, target: InstallTarget, options: ReadinessOptions) -> None:
        api = target.api
        self._start_controller(api, upstream.chosen(target.state) or self.objects())
        for node in expand_names(options.agents, WORKERS):
            nodes.require_node(api, node)
            api.patch("Node", node, {"metadata": {"labels": {NODE_LABEL: "true"}}})
        objects = self.prepare(manifests.agents()) if options.agents else []
        narrowed = expand_names(options.without_toleration, _DAEMON_SETS)
        manifests.narrow_tolerations(objects, narrowed)
        for obj in objects:
            api.apply(obj)
        _set_agent_modes(api, options.break_, BROKEN)
        _set_agent_modes(api, options.heal, None)

    def settle(self, target: InstallTarget, options: ReadinessOptions) -> None:
        """Wait until conditions and taints say what is true of the nodes."""
        api, daemon_sets = target.api, _DAEMON_SETS if options.agents else ()
        wait_until_done(lambda: waits.controller_pending(api))
        wait_until_done(lambda: waits.daemon_sets_pending(api, daemon_sets))
        wait_until_done(lambda: waits.conditions_pending(api, waits.agent_conditions))
        apply_rules(api, expand_names(options.rules, STANDARD_RULES))

    def describe(self, target: InstallTarget, options: ReadinessOptions) -> Iterator[str]:
        yield f"The readiness controller is running in namespace {CONTROLLER_NAMESPACE}."
        if workers := expand_names(options.agents, WORKERS):
            yield f"Stand-in agents and their reporter run on {', '.join(workers)}."
        yield from describe_rules(expand_names(options.rules, STANDARD_RULES))

    def remove(self, target: InstallTarget) -> None:
        """Remove it. Every rule goes with the CustomResourceDefinition, and so does its taint."""
        api, ours = target.api, self.objects()
        delete_rules(api)
        delete_objects(api, self.prepare(manifests.agents()))
        self.use_our_controller(target)
        _stop_controller(api, ours)
        delete_objects(api, (obj for obj in ours if obj["kind"] in _SHARED_KINDS))
        wait_until_done(lambda: pods_left(api, SYSTEM_NAMESPACE, f"{ADDON_LABEL}={self.name}"))
        for node in map(name_of, api.items("Node", query={"labelSelector": NODE_LABEL})):
            nodes.remove_conditions(api, node, [agent.condition for agent in AGENTS.values()])
            api.patch("Node", node, {"metadata": {"labels": {NODE_LABEL: None}}})

    def use_upstream_controller(self, target: InstallTarget) -> None:
        """Switch to upstream's controller. If it does not come up, the earlier one is put back."""
        api, objects = target.api, upstream.download()
        earlier = upstream.chosen(target.state) or self.objects()
        was_installed = api.get("Deployment", CONTROLLER, CONTROLLER_NAMESPACE) is not None
        _stop_controller(api, earlier)
        try:
            self._start_controller(api, objects)
            wait_until_done(lambda: waits.controller_pending(api))
        except EnvironmentFailed as failure:
            _stop_controller(api, objects)
            if was_installed:
                self._start_controller(api, earlier)
            raise EnvironmentFailed(
                f"Upstream's controller did not start. {failure.cause}",
                "The earlier controller stays in use. Check that the nodes can pull images.",
            ) from failure
        upstream.choose(target.state, objects)

    def use_our_controller(self, target: InstallTarget) -> None:
        if objects := upstream.chosen(target.state):
            _stop_controller(target.api, objects)
            upstream.forget(target.state)

    def _start_controller(self, api: Api, objects: list[Obj]) -> None:
        is_ours = any(ADDON_LABEL in labels_of(o) for o in objects if o["kind"] == "Deployment")
        present = api.get("Deployment", CONTROLLER, CONTROLLER_NAMESPACE)
        if present and (ADDON_LABEL in labels_of(present)) != is_ours:
            _stop_controller(api, [present])  # The two must never run together.
        wait_until_done(lambda: _being_deleted(api, objects))
        for obj in objects:
            if obj["kind"] == "Deployment":
                self.wait_for(api, self.spec.ready)
            api.apply(obj)


def describe_rules(names: list[str]) -> Iterator[str]:
    if names:
        yield f"Rules: {', '.join(names)}. See them with `kubelings kubectl get nrr`."


def _stop_controller(api: Api, objects: list[Obj]) -> None:
    """Stop a controller. The rules stay, for the next one to take over."""
    delete_objects(api, (obj for obj in objects if obj["kind"] not in _SHARED_KINDS))
    wait_until_done(lambda: pods_left(api, CONTROLLER_NAMESPACE))


def _being_deleted(api: Api, objects: list[Obj]) -> Iterator[str]:
    for obj in objects:
        if obj["kind"] in _SHARED_KINDS and is_terminating(
            api.get(obj["kind"], name_of(obj)) or {}
        ):
            yield f"{obj['kind']} {name_of(obj)} is still being deleted"


def _set_agent_modes(api: Api, nodes_by_agent: dict[_Agent, _Workers], mode: str | None) -> None:
    for agent, workers in nodes_by_agent.items():
        name = AGENTS[agent].config_map
        if not waits.config_map(api, name):
            raise BadInput(f"{agent} is not installed.", "Give `agents` here or earlier.")
        data = dict.fromkeys(map(mode_key, expand_names(workers, WORKERS)), mode)
        api.patch("ConfigMap", name, {"data": data}, SYSTEM_NAMESPACE)
