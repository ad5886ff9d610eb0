"""Taking in the learner's files. Only what has changed since the last time is acted on."""

import logging
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kubelings.course.exercise import ANSWERS
from kubelings.course.manifests import fingerprint, read_answers, read_manifests
from kubelings.course.yaml_files import Document, read_text
from kubelings.engine.connection import Cluster
from kubelings.engine.files.applying import apply_documents
from kubelings.engine.scene_builder import SceneBuilder
from kubelings.engine.scene_record import SceneRecord
from kubelings.engine.task import Task
from kubelings.errors import BadFile, ClusterUnreachable, KubelingsError

_log = logging.getLogger(__name__)


@dataclass
class SavedFiles:
    messages: list[str] = field(default_factory=list)  # What was done, in sentences.
    problems: list[BadFile] = field(default_factory=list)
    answers: dict[Any, Any] = field(default_factory=dict)


def original_fingerprints(task: Task) -> dict[str, list[str]]:
    """What counts as taken already when a scene is new."""
    taken: dict[str, list[str]] = {}
    for name in task.files.keys() - {ANSWERS}:
        with suppress(BadFile):  # Fixing the file is the exercise.
            taken[name] = _fingerprints(task, name, task.files[name])
    return taken


def edited_files(task: Task) -> list[str]:
    """The names of the learner's files that say something other than their originals do."""

    def content(name: str, path: Path) -> object:
        try:
            return read_answers(path) if name == ANSWERS else _fingerprints(task, name, path)
        except BadFile:
            return path.read_bytes()

    return [
        name
        for name, original in task.files.items()
        if (task.folder / name).is_file()
        and content(name, task.folder / name) != content(name, original)
    ]


def take_files(cluster: Cluster, task: Task, record: SceneRecord, *, apply: bool) -> SavedFiles:
    """Read the answers and, if `apply`, act on the other files. The caller holds the lock."""
    saved, before = SavedFiles(), dict(record.taken)
    for name in task.files:
        path = task.folder / name
        shown = path.relative_to(cluster.workspace.root).as_posix()
        if not path.exists() or not (apply or name == ANSWERS):
            continue
        try:
            if name == ANSWERS:
                saved.answers = read_answers(path, shown)
            elif name in task.manifests:
                documents = _by_fingerprint(path, shown)
                known = record.taken.get(name, [])
                changed = [each for mark, each in documents.items() if mark not in known]
                saved.messages += apply_documents(cluster.api, changed, task.scope.namespace)
                record.taken[name] = list(documents)
            else:
                record.taken[name] = [fingerprint(read_text(path, shown))]
        except BadFile as problem:
            saved.problems.append(problem)
    others = task.files.keys() - task.manifests
    if any(record.taken.get(name) != before.get(name) for name in others):
        saved.messages += _run_on_save(task, SceneBuilder(cluster, task, record.initial_state))
    if record.taken != before:
        record.save(cluster.workspace, task.scope)
        cluster.probes.forget()
    return saved


def _fingerprints(task: Task, name: str, path: Path) -> list[str]:
    return list(_by_fingerprint(path)) if name in task.manifests else [fingerprint(read_text(path))]


def _by_fingerprint(path: Path, shown_as: str = "") -> dict[str, Document]:
    return {fingerprint(each.value): each for each in read_manifests(path, shown_as)}


def _run_on_save(task: Task, scene: SceneBuilder) -> list[str]:
    """Call the task's `on_save`. A wrecked scene can stop it, which is no failure of ours."""
    try:
        task.on_save(scene)
    except ClusterUnreachable:
        raise
    except Exception as error:
        _log.warning("on_save of %s failed", task.id, exc_info=True)
        cause = error.cause if isinstance(error, KubelingsError) else task.blame(error).cause
        scene.say(f"Your program could not be tried: {cause}\nRun `kubelings reset`.")
    return scene.said
