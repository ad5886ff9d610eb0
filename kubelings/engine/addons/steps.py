"""The scene steps `addon` and `gpu`. Each returns once conditions and taints have caught up."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager

from kubelings.engine.addons import node_marks, waits
from kubelings.engine.addons.installer import installer_for
from kubelings.engine.addons.plan import read_plan, refuse_unknown
from kubelings.engine.addons.waits import wait_until_done
from kubelings.engine.gpu import control
from kubelings.engine.scene_builder import SceneBuilder
from kubelings.errors import BadFile, BadInput
from kubelings.kube.resources import RULES

_FAULT_OPTIONS = ("xid", "metric", "value", "outage")


def install(stage: SceneBuilder, options: object) -> None:
    with _blaming_the_scene(stage, "addon"):
        plan = read_plan(options, node_marks.gpu_nodes(stage.api))
        installer_for(stage.cluster).install(plan)
    stage.kinds |= {RULES.kind, "ConfigMap", "DaemonSet"}


def gpu_step(stage: SceneBuilder, options: object) -> None:
    with _blaming_the_scene(stage, "gpu"):
        if not isinstance(options, Mapping) or not isinstance(node := options.get("node"), str):
            raise BadInput("It needs a `node`, as in {node: worker-2, card: 1, xid: 79}.")
        if "heal" in options:
            refuse_unknown(options, ("node", "card", "heal"), "Healing")
            if options["heal"] is not True:
                raise BadInput("`heal` can only be true.")
            card = control.check_card(options["card"]) if "card" in options else None
            control.heal(stage.api, node, card, control.Remedy.REPAIR)
        else:
            refuse_unknown(options, ("node", "card", *_FAULT_OPTIONS, "lasting", "heal"), "It")
            given = {name: options.get(name) for name in _FAULT_OPTIONS}
            lasting = options.get("lasting", False)
            fault = control.describe_fault(options.get("card", 0), **given, lasting=lasting)
            control.inject(stage.api, node, fault)
    wait_until_done(lambda: waits.conditions_pending(stage.api))
    wait_until_done(lambda: waits.rules_pending(stage.api))


@contextmanager
def _blaming_the_scene(stage: SceneBuilder, step: str) -> Iterator[None]:
    try:
        yield
    except BadInput as error:
        file = str(stage.exercise.folder / "scene.yaml") if stage.exercise else "scene.yaml"
        raise BadFile(file, None, f"step {step}: {error.cause}", error.next_step) from None
