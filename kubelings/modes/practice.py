"""The practice mode: exercises in teaching order, with all help allowed and passes recorded."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING

from kubelings.cluster.backend import OnStep
from kubelings.course import study
from kubelings.course.exercise import Exercise
from kubelings.course.workspace import Workspace
from kubelings.errors import BadInput

if TYPE_CHECKING:  # `hint` and the first frame must not wait for the engine to load.
    from kubelings.engine.connection import Cluster
    from kubelings.engine.report import Report
    from kubelings.engine.task import Task


@dataclass(frozen=True)
class Hint:
    number: int
    total: int
    text: str


class Practice:
    """Decides what is set, which help is given and what is recorded. Safe on any thread."""

    def __init__(self, workspace: Workspace, track: str | None = None) -> None:
        self.workspace = workspace
        self.track = track

    def task(self, exercise: Exercise) -> Task:
        from kubelings.engine.task import ExerciseTask

        return ExerciseTask(self.workspace, exercise)

    def start(self, cluster: Cluster, exercise: Exercise, on_step: OnStep) -> str:
        """Set the exercise's scene afresh. Returns a note if its files hold earlier edits."""
        from kubelings.engine.files.saving import edited_files
        from kubelings.engine.scenes import changing_scenes, set_scene

        study.require_offered(exercise, cluster.backend.name)
        task = self.task(exercise)
        with changing_scenes(self.workspace, on_step):
            self.workspace.copy_exercise_files([exercise])
            with self.workspace.progress.changing() as progress:
                progress.current = exercise.id
            set_scene(cluster, task, on_step)
        if edited := ", ".join(edited_files(task)):
            return f"Your earlier answer is still in {edited}, and it counts as this attempt's."
        return ""

    def record(self, report: Report) -> None:
        """Record a pass. One that has been earned stays."""
        store = self.workspace.progress
        if report.verdict == "solved" and not store.read().of(report.exercise).done:
            with store.changing() as progress:
                progress.record_pass(report.exercise)

    def next_hint(self, exercise: Exercise) -> Hint:
        """Give and count the next hint; after the last, the last again."""
        if not (hints := exercise.hints):
            raise BadInput(f"{exercise.id} has no hints.", "`kubelings solution` shows the answer.")
        with self.workspace.progress.changing() as progress:
            attempt = progress.at(exercise.id)
            attempt.hints = min(attempt.hints + 1, len(hints))
        return Hint(attempt.hints, len(hints), hints[attempt.hints - 1])

    def reveal_solution(self, exercise: Exercise) -> str:
        with self.workspace.progress.changing() as progress:
            progress.at(exercise.id).solution_seen = True
        return exercise.solution
