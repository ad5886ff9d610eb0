"""Setting a scene: clear the cluster, run the steps of `scene.yaml`, wait for the symptom."""

from typing import Any

from kubelings.cluster.backend import NODES, OnStep, Step
from kubelings.course.exercise import Exercise
from kubelings.course.manifests import objects_in, read_manifests
from kubelings.course.study import require_offered
from kubelings.course.yaml_files import Document, read_documents
from kubelings.engine.check_module import CheckModule
from kubelings.engine.connection import Cluster
from kubelings.engine.files.refusals import explain_refusal
from kubelings.engine.files.saving import original_fingerprints
from kubelings.engine.scene_builder import SceneBuilder, SceneStalled
from kubelings.engine.scene_record import SceneRecord, scene_file, scene_lock
from kubelings.errors import KubelingsError, did_you_mean
from kubelings.kube.api import ApiError
from kubelings.kube.objects import dig
from kubelings.storage import locked

_STEPS = ("nodes", "apply", "wait", "call", "addon", "gpu")
_NODE_CHANGES = ("labels", "taints", "untaint", "cordon", "conditions", "capacity")


def set_scene(cluster: Cluster, exercise: Exercise, on_step: OnStep) -> SceneRecord:
    """The scene is built from the original files, so its symptom shows whatever was edited."""
    workspace = cluster.workspace
    require_offered(exercise, cluster.backend.name)
    checks = CheckModule(exercise)
    steps = read_documents(exercise.folder / "scene.yaml")
    waiting = Step("Waiting for another kubelings, which is changing the scene")
    with locked(scene_lock(workspace), lambda: on_step(waiting)):
        workspace.copy_exercise_files([exercise])
        # If this is interrupted, the next command finds no scene rather than half of one.
        scene_file(workspace).unlink(missing_ok=True)
        with workspace.progress.changing() as progress:
            progress.current = exercise.id
        on_step(Step(f"Setting the scene for {exercise.id}"))
        try:
            cluster.clear(on_step)
            builder = _build(cluster, exercise, checks, steps)
        except SceneStalled as stalled:
            # Controllers race, and a scene can lose once in a long while.
            on_step(Step(f"{stalled.cause} Setting the scene again"))
            cluster.clear(on_step)
            builder = _build(cluster, exercise, checks, steps)
        taken = original_fingerprints(exercise)
        record = SceneRecord(exercise.id, cluster.uid, builder.initial_state, taken)
        record.save(workspace)
    return record


def _build(
    cluster: Cluster, exercise: Exercise, checks: CheckModule, steps: list[Document]
) -> SceneBuilder:
    builder = SceneBuilder(cluster, exercise)
    try:
        for step in steps:
            _run_step(builder, checks, step)
        builder.capture_initial_state()
        builder.wait(checks.function("symptom"), f"the symptom of {exercise.id}")
        builder.capture_initial_state()
    except (KubelingsError, OSError):
        raise
    except Exception as error:
        raise checks.blame(error) from error
    return builder


def _run_step(builder: SceneBuilder, checks: CheckModule, step: Document) -> None:
    if dig(step.value, "kind"):
        _apply(builder, list(objects_in(step)))
        return
    if not isinstance(step.value, dict):
        raise step.error((), f"a step is a Kubernetes object, or one of: {', '.join(_STEPS)}")
    for name, argument in step.value.items():
        if name == "nodes":
            _change_nodes(builder, step, argument)
        elif name == "apply":
            assert builder.exercise
            if not (original := builder.exercise.files.get(str(argument))):
                raise step.error([name], f"there is no files/{argument}")
            _apply(builder, read_manifests(original))
        elif name == "wait":
            builder.wait(checks.function(str(argument)))
        elif name == "call":
            checks.function(str(argument))(builder)
        elif name in ("addon", "gpu"):
            from kubelings.engine.addons import steps

            (steps.install if name == "addon" else steps.gpu_step)(builder, argument)
        else:
            raise step.error([name], f'unknown step "{name}"', did_you_mean(str(name), _STEPS))


def _apply(builder: SceneBuilder, documents: list[Document]) -> None:
    for document in documents:
        try:
            builder.apply(document.value)
        except ApiError as refusal:
            raise explain_refusal(document, refusal) from None


def _change_nodes(builder: SceneBuilder, step: Document, changes: Any) -> None:
    if not isinstance(changes, dict) or not all(isinstance(c, dict) for c in changes.values()):
        raise step.error(["nodes"], "nodes maps each node's name to its changes")
    for node, change in changes.items():
        if node not in NODES:
            raise step.error(["nodes", node], f'no node "{node}"', did_you_mean(str(node), NODES))
        for field in change.keys() - _NODE_CHANGES:
            advice = did_you_mean(str(field), _NODE_CHANGES)
            raise step.error(["nodes", node, field], f'unknown change "{field}"', advice)
        try:
            builder.change_node(node, change)
        except (ValueError, ApiError) as error:
            raise step.error(["nodes", node], str(error)) from None
