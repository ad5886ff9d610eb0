"""The steps of a `scene.yaml`: their schema, and running one."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from kubelings.course.manifests import objects_in, read_manifests
from kubelings.course.schema import Schema, convert
from kubelings.course.yaml_files import Document
from kubelings.engine.check_module import CheckModule
from kubelings.engine.files.refusals import explain_refusal
from kubelings.engine.scene_builder import SceneBuilder
from kubelings.engine.step_registry import run_registered_step
from kubelings.errors import did_you_mean
from kubelings.kube.api import ApiError
from kubelings.kube.objects import dig


class NodeChange(Schema, frozen=True):
    """What to change on one node."""

    labels: dict[str, str | None] = {}  # noqa: RUF012
    taints: tuple[str, ...] = ()
    untaint: tuple[str, ...] = ()
    cordon: bool | None = None
    conditions: dict[str, str | bool | dict[str, Any]] = {}  # noqa: RUF012
    capacity: dict[str, str | int | None] = {}  # noqa: RUF012


class SceneStep(Schema, frozen=True, forbid_unknown_fields=False):
    """A document of scene.yaml. Any other field is an add-on's step, or a Kubernetes object's."""

    nodes: dict[str, NodeChange] = {}  # noqa: RUF012
    apply: str = ""
    wait: str = ""
    call: str = ""


def run_step(
    scene: SceneBuilder, step: Document, checks: CheckModule, files: Mapping[str, Path]
) -> None:
    """Run one document. `checks` has the functions and `files` the files that it may name."""
    if dig(step.value, "kind"):
        _apply(scene, list(objects_in(step)))
        return
    convert(step, SceneStep)
    for name, argument in step.value.items():
        if name == "nodes":
            _change_nodes(scene, step)
        elif name == "apply":
            if argument not in files:
                raise step.error([name], f"there is no files/{argument}")
            _apply(scene, read_manifests(files[argument]))
        elif name == "wait":
            scene.wait(checks.function(argument))
        elif name == "call":
            checks.function(argument)(scene)
        else:
            run_registered_step(scene, step, name, SceneStep.__struct_fields__)


def _apply(scene: SceneBuilder, documents: list[Document]) -> None:
    for document in documents:
        try:
            scene.apply(document.value)
        except ApiError as refusal:
            raise explain_refusal(document, refusal) from None


def _change_nodes(scene: SceneBuilder, step: Document) -> None:
    for node, change in step.value["nodes"].items():
        if node not in (nodes := scene.scope.nodes):
            problem = f'no node "{node}" is this task\'s to change'
            raise step.error(["nodes", node], problem, did_you_mean(node, nodes))
        try:
            scene.change_node(node, change)
        except (ValueError, ApiError) as error:
            raise step.error(["nodes", node], str(error)) from None
