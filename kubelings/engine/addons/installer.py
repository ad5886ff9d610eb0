"""Installing and removing the add-ons. Every step can be repeated, and only adds to the last."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from kubelings.addons import manifests
from kubelings.addons.gpu.vendors import VENDORS
from kubelings.addons.health.agents import AGENTS, BROKEN, mode_key
from kubelings.addons.mirror import SYSTEM_NAMESPACE
from kubelings.addons.programs import ADDON_LABEL
from kubelings.addons.readiness.rule import FINALIZER
from kubelings.engine.addons import node_marks, upstream, waits
from kubelings.engine.addons.plan import Plan
from kubelings.engine.addons.waits import wait_until_done
from kubelings.engine.connection import Cluster
from kubelings.errors import BadInput, EnvironmentFailed
from kubelings.kube.api import Api, ApiError, UnknownKind
from kubelings.kube.objects import Obj, is_ready, is_terminating, labels_of, name_of, namespace_of
from kubelings.kube.resources import RULES

_CLEAN_UP_SECONDS = 10
_SHARED_KINDS = ("Namespace", "CustomResourceDefinition")


class Installer:
    def __init__(self, api: Api, folder: Path) -> None:
        """`folder` keeps the choice of upstream's controller from one scene to the next."""
        self._api = api
        self._folder = folder

    def install(self, plan: Plan) -> None:
        """Returns once the conditions and taints say what is true of the nodes."""
        api = self._api
        self._start_controller(upstream.chosen(self._folder) or _our_controller())
        objects = manifests.agents() if plan.agent_nodes else []
        for node in plan.agent_nodes:
            node_marks.enrol(api, node)
        for node, vendor in plan.gpu_nodes.items():
            node_marks.fit_cards(api, node, VENDORS[vendor])
        for vendor in sorted(set(plan.gpu_nodes.values())):
            objects += manifests.gpu(VENDORS[vendor])
        for obj in objects:
            if obj["kind"] == "DaemonSet" and name_of(obj) in plan.without_toleration:
                obj["spec"]["template"]["spec"]["tolerations"] = [
                    node_marks.vendor_taint(each) | {"operator": "Exists"}
                    for each in VENDORS.values()
                ]
        daemon_sets = [obj for obj in map(api.apply, objects) if obj["kind"] == "DaemonSet"]
        self._set_agent_modes(plan.broken, BROKEN)
        self._set_agent_modes(plan.healed, None)
        wait_until_done(lambda: waits.controller_pending(api))
        wait_until_done(lambda: waits.daemon_sets_pending(api, daemon_sets))
        wait_until_done(lambda: waits.conditions_pending(api))
        # Only now, or every healthy node would be tainted for a moment.
        for name in plan.rules:
            rule = manifests.rules()[name]
            # With its finalizer in place, the controller need not pause before the first pass.
            rule["metadata"] |= {"finalizers": [FINALIZER], "labels": {ADDON_LABEL: "rule"}}
            api.apply(rule)
        wait_until_done(lambda: waits.rules_pending(api))

    def use_upstream(self) -> None:
        """If upstream's controller does not come up, whatever ran before is put back."""
        objects = upstream.download()
        earlier = upstream.chosen(self._folder) or _our_controller()
        was_installed = self._deployment() is not None
        self._stop_controller(earlier)
        try:
            self._start_controller(objects)
            wait_until_done(lambda: waits.controller_pending(self._api))
        except EnvironmentFailed as failure:
            self._stop_controller(objects)
            if was_installed:
                self._start_controller(earlier)
            raise EnvironmentFailed(
                f"Upstream's controller did not start. {failure.cause}",
                "The earlier controller stays in use. Check that the nodes can pull images.",
            ) from failure
        upstream.choose(self._folder, objects)

    def use_ours(self) -> None:
        if objects := upstream.chosen(self._folder):
            self._stop_controller(objects)
            upstream.forget(self._folder)

    def remove_gpu(self) -> None:
        self._delete_rules([vendor.rule for vendor in VENDORS.values()])
        self._delete([obj for vendor in VENDORS.values() for obj in manifests.gpu(vendor)])
        wait_until_done(lambda: self._pods_left(SYSTEM_NAMESPACE, f"{ADDON_LABEL}=gpu"))
        node_marks.remove_cards(self._api)

    def remove_readiness(self) -> None:
        """Every rule goes with the CustomResourceDefinition, and so does its taint."""
        self._delete_rules(None)
        self._delete(manifests.agents())
        self.use_ours()
        self._stop_controller(_our_controller())
        self._delete(obj for obj in _our_controller() if obj["kind"] in _SHARED_KINDS)
        wait_until_done(lambda: self._pods_left(SYSTEM_NAMESPACE, f"{ADDON_LABEL}=readiness"))
        node_marks.release_enrolled(self._api)

    def _deployment(self) -> Obj | None:
        return self._api.get("Deployment", manifests.CONTROLLER, manifests.CONTROLLER_NAMESPACE)

    def _start_controller(self, objects: list[Obj]) -> None:
        deployment = next(obj for obj in objects if obj["kind"] == "Deployment")
        present = self._deployment()
        if present and (ADDON_LABEL in labels_of(present)) != (
            ADDON_LABEL in labels_of(deployment)
        ):
            self._stop_controller([present])  # The two must never run together.
        wait_until_done(lambda: self._being_deleted(objects))
        for obj in objects:
            if obj["kind"] == "Deployment":
                wait_until_done(lambda: waits.crd_pending(self._api))
            self._api.apply(obj)

    def _stop_controller(self, objects: list[Obj]) -> None:
        """The rules stay, for the next controller to take over."""
        self._delete(obj for obj in objects if obj["kind"] not in _SHARED_KINDS)
        wait_until_done(lambda: self._pods_left(manifests.CONTROLLER_NAMESPACE))

    def _being_deleted(self, objects: list[Obj]) -> Iterator[str]:
        for obj in objects:
            if obj["kind"] in _SHARED_KINDS:
                present = self._api.get(obj["kind"], name_of(obj)) or {}
                if is_terminating(present):
                    yield f"{obj['kind']} {name_of(obj)} is still being deleted"

    def _pods_left(self, namespace: str, selector: str = "") -> Iterator[str]:
        live = {name_of(node) for node in self._api.items("Node") if is_ready(node)}
        for pod in self._api.items("Pod", namespace, {"labelSelector": selector}):
            if pod["spec"].get("nodeName") in live:
                yield f"pod {name_of(pod)} has not ended"

    def _delete(self, objects: Iterable[Obj]) -> None:
        for obj in reversed(list(objects)):
            with suppress(UnknownKind):
                self._api.delete(self._api.resource_of(obj), name_of(obj), namespace_of(obj))

    def _set_agent_modes(self, nodes_by_agent: dict[str, list[str]], mode: str | None) -> None:
        for agent, nodes in nodes_by_agent.items():
            name = AGENTS[agent].config_map
            if not waits.config_map(self._api, name):
                raise BadInput(f"{agent} is not installed.", "Give `agents` here or earlier.")
            data = dict.fromkeys(map(mode_key, nodes), mode)
            self._api.patch("ConfigMap", name, {"data": data}, SYSTEM_NAMESPACE)

    def _delete_rules(self, names: list[str] | None) -> None:
        api = self._api
        if not api.get("CustomResourceDefinition", manifests.CRD):
            return
        doomed = [rule for rule in api.items(RULES) if names is None or name_of(rule) in names]
        for rule in doomed:
            api.delete(RULES, name_of(rule))

        def left() -> Iterator[str]:
            return (name for name in map(name_of, doomed) if api.get(RULES, name))

        if not any(waits.controller_pending(api)):
            with suppress(EnvironmentFailed):
                wait_until_done(left, _CLEAN_UP_SECONDS)
        # What a stopped controller would leave, and what any leaves on a relabelled node.
        for name in left():
            with suppress(ApiError):
                api.patch(RULES, name, {"metadata": {"finalizers": None}})
        for node in api.items("Node") if doomed else ():
            node_marks.remove_taints(api, name_of(node), [r["spec"]["taint"] for r in doomed])


def installer_for(cluster: Cluster, command: str = "") -> Installer:
    """The choice of controller outlives the cluster, and belongs to one backend."""
    api = cluster.api_for_command(command) if command else cluster.api
    return Installer(api, cluster.workspace.state / f"addons-{cluster.backend.name}")


def _our_controller() -> list[Obj]:
    return [manifests.crd(), *manifests.controller()]
