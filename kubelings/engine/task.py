"""A task: whatever can be set on a cluster and judged."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

from kubelings.checking.errors import CheckError
from kubelings.checking.goals import Goal
from kubelings.checking.scope import DEFAULT_SCOPE, Scope
from kubelings.checking.snapshot import Snapshot
from kubelings.course.exercise import Exercise
from kubelings.course.workspace import Workspace
from kubelings.course.yaml_files import read_documents
from kubelings.engine.check_module import CheckModule
from kubelings.engine.steps import run_step
from kubelings.errors import BadFile

if TYPE_CHECKING:
    from kubelings.engine.scene_builder import SceneBuilder


@dataclass
class Task(ABC):
    id: str
    folder: Path  # Where the learner's copies of `files` are.
    scope: Scope = DEFAULT_SCOPE
    files: Mapping[str, Path] = field(default_factory=dict)  # The originals, by name.
    manifests: Sequence[str] = ()  # The files that are applied when saved.
    hold: float = 0.5  # Seconds for which a pass must last.
    images: Sequence[str] = ()  # The nodes need these before the scene is built.
    allows: Collection[str] = ()  # The kinds of risky move that the task itself calls for.
    has_general_guards: bool = True

    @abstractmethod
    def build(self, scene: SceneBuilder) -> None:
        """Put the broken state on the cluster."""

    @abstractmethod
    def symptom(self, cluster: Snapshot) -> object:
        """Whether the broken state shows, so that the scene is ready."""

    @abstractmethod
    def check(self, cluster: Snapshot) -> Iterable[Goal]:
        """The goals and guards, each met or not."""

    @abstractmethod
    def blame(self, error: Exception) -> BadFile:
        """Point at the line of the course's code that raised this."""

    def on_save(self, scene: SceneBuilder) -> None:  # noqa: B027
        """React to a change in a file that is not a manifest, such as the learner's program."""


class ExerciseTask(Task):
    """An exercise of a course: its `scene.yaml` and its check file."""

    def __init__(
        self, workspace: Workspace, exercise: Exercise, scope: Scope = DEFAULT_SCOPE
    ) -> None:
        folder = workspace.folder_of(exercise)
        if scope.namespace != DEFAULT_SCOPE.namespace:
            folder /= scope.namespace
        hold = exercise.metadata.hold
        super().__init__(exercise.id, folder, scope, exercise.files, exercise.manifests, hold)
        self.allows = exercise.metadata.allows
        self.has_general_guards = not exercise.is_from_first_format
        self.exercise = exercise
        self.images = exercise.course.images
        self._checks = CheckModule(exercise.check_file)

    def build(self, scene: SceneBuilder) -> None:
        for step in read_documents(self.exercise.folder / "scene.yaml"):
            run_step(scene, step, self._checks, self.files)

    def symptom(self, cluster: Snapshot) -> object:
        return self._checks.function("symptom")(cluster)

    def check(self, cluster: Snapshot) -> Iterable[Goal]:
        for goal in self._checks.function("check")(cluster):
            if not isinstance(goal, Goal):
                raise CheckError(
                    f"`check` must yield goals, not a {type(goal).__name__}: "
                    "call a method, and give a clause its text with `named`"
                )
            yield goal

    def blame(self, error: Exception) -> BadFile:
        return self._checks.blame(error)

    def on_save(self, scene: SceneBuilder) -> None:
        if on_save := self._checks.optional("on_save"):
            on_save(scene)
