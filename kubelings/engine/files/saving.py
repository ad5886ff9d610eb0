"""Taking in the learner's files. Only what has changed since the last time is acted on."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from kubelings.course.exercise import ANSWERS, Exercise
from kubelings.course.manifests import fingerprint, read_answers, read_manifests
from kubelings.course.yaml_files import Document, read_text
from kubelings.engine.check_module import CheckModule
from kubelings.engine.connection import Cluster
from kubelings.engine.files.applying import apply_documents
from kubelings.engine.scene_builder import SceneBuilder
from kubelings.engine.scene_record import SceneRecord
from kubelings.errors import BadFile, ClusterUnreachable, KubelingsError


@dataclass
class Saved:
    said: list[str] = field(default_factory=list)
    problems: list[BadFile] = field(default_factory=list)
    answers: dict[Any, Any] = field(default_factory=dict)


def original_fingerprints(exercise: Exercise) -> dict[str, list[str]]:
    """What counts as taken already when a scene is new."""
    taken: dict[str, list[str]] = {}
    for name, path in exercise.files.items():
        if name in exercise.manifests:
            with suppress(BadFile):  # Mending the file is the exercise.
                taken[name] = list(_by_fingerprint(path))
        elif name != ANSWERS:
            taken[name] = [fingerprint(read_text(path))]
    return taken


def _by_fingerprint(path: Path, shown_as: str = "") -> dict[str, Document]:
    return {fingerprint(each.value): each for each in read_manifests(path, shown_as)}


def take_files(cluster: Cluster, exercise: Exercise, record: SceneRecord) -> Saved:
    """The caller holds the scene's lock."""
    saved, before = Saved(), dict(record.taken)
    for name in exercise.files:
        path = cluster.workspace.folder_of(exercise) / name
        shown = cluster.workspace.shown_path(exercise, name)
        if not path.exists():
            continue
        try:
            if name == ANSWERS:
                saved.answers = read_answers(path, shown)
            elif name in exercise.manifests:
                documents = _by_fingerprint(path, shown)
                known = record.taken.get(name, [])
                changed = [each for mark, each in documents.items() if mark not in known]
                saved.said += apply_documents(cluster.cache, changed)
                record.taken[name] = list(documents)
            else:
                record.taken[name] = [fingerprint(read_text(path, shown))]
        except BadFile as problem:
            saved.problems.append(problem)
    others = exercise.files.keys() - exercise.manifests
    has_new_code = any(record.taken.get(name) != before.get(name) for name in others)
    if has_new_code:
        saved.said += _react(SceneBuilder(cluster, exercise, record.memory), CheckModule(exercise))
    if record.taken != before:
        record.save(cluster.workspace)
        cluster.probes.forget()
    return saved


def _react(builder: SceneBuilder, checks: CheckModule) -> list[str]:
    """A wrecked scene can stop `on_save`, which is no failure of the cluster's."""
    try:
        if on_save := checks.optional("on_save"):
            on_save(builder)
    except ClusterUnreachable:
        raise
    except Exception as error:
        cause = error.cause if isinstance(error, KubelingsError) else checks.blame(error).cause
        builder.say(f"Your program could not be tried: {cause}\nRun `kubelings reset`.")
    return builder.said
