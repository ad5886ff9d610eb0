"""From the cluster's state to a verdict. A pass must hold for a moment before it counts."""

import time
from collections.abc import Iterator
from dataclasses import replace

from kubelings.checking.goals import Goal, Report, Verdict
from kubelings.checking.probes import FRESH_SECONDS
from kubelings.checking.snapshot import InitialState, Snapshot
from kubelings.cluster.backend import CONTROL_PLANE, CONTROL_PLANE_TAINT
from kubelings.course.exercise import Exercise
from kubelings.engine.check_module import CheckModule
from kubelings.engine.connection import Cluster
from kubelings.engine.files.saving import Saved, take_files
from kubelings.engine.scene_record import SceneRecord, load_scene, scene_lock
from kubelings.errors import BadFile, EnvironmentFailed
from kubelings.storage import locked

CHECK_FAILED = "The scene can be judged"
_SUGGEST_RESET = "undo that if you can, or run `kubelings reset`"


class Judge:
    """Judges one exercise, again and again."""

    def __init__(self, cluster: Cluster, exercise: Exercise) -> None:
        self.cluster = cluster
        self.exercise = exercise
        self.record: SceneRecord | None = None
        self.snapshot = Snapshot(cluster.cache, cluster.probes, InitialState())
        self._checks = CheckModule(exercise)
        self._saved = Saved()
        self._passing_since: float | None = None
        self._is_holding = False

    def take_files(self) -> list[str]:
        """Apply what has changed. Returns what was done, in sentences."""
        workspace = self.cluster.workspace
        with locked(scene_lock(workspace)):
            record = load_scene(workspace, self.cluster.uid)
            self.record = record if record and record.exercise == self.exercise.id else None
            if self.record:
                self._saved = take_files(self.cluster, self.exercise, self.record)
        if self._saved.said:
            self._passing_since = None
        return self._saved.said

    def judge(self) -> Report:
        """Records the pass when there is one."""
        self._is_holding = False
        try:
            goals = tuple(self._goals())
        except EnvironmentFailed as failure:
            self._passing_since = None
            return failure_report(self.exercise, failure)
        report = Report(self.exercise.id, Verdict.UNSOLVED, goals)
        if not report.meets_every_goal:
            self._passing_since = None
            return report
        self._passing_since = self._passing_since or time.monotonic()
        if self._hold_left():
            self._is_holding = True
            return report
        store = self.cluster.workspace.progress
        if not store.read().of(self.exercise.id).done:
            with store.changing() as progress:
                progress.record_pass(self.exercise.id)
        return replace(report, verdict=Verdict.SOLVED)

    def seconds_until_stale(self) -> float | None:
        """When to judge again even if no watch reports anything."""
        due = [FRESH_SECONDS + 0.05] if self.snapshot.goes_stale else []
        if self._is_holding:
            due.append(self._hold_left())
        return min(due, default=None)

    def judge_within(self, seconds: float) -> Report:
        """Wait so long for a pass. One that has begun is always waited out."""
        deadline = time.monotonic() + seconds
        while True:
            revision = self.cluster.cache.revision
            report = self.judge()
            left = deadline - time.monotonic()
            if report.verdict is Verdict.SOLVED or self._saved.problems or not self.record:
                return report
            if report.meets_every_goal:
                left = self._hold_left()
            elif left <= 0:
                return report
            self.cluster.cache.wait_for_change(
                revision, min(left, self.seconds_until_stale() or left)
            )

    def _hold_left(self) -> float:
        held = time.monotonic() - (self._passing_since or 0)
        return max(self.exercise.metadata.hold - held, 0)

    def _goals(self) -> Iterator[Goal]:
        memory = self.record.memory if self.record else InitialState()
        cache, probes = self.cluster.cache, self.cluster.probes
        cluster = self.snapshot = Snapshot(cache, probes, memory, self._saved.answers)
        if not self.record:
            yield Goal("The scene is set", False, f"run `kubelings start {self.exercise.id}`")
            return
        yield from map(_file_goal, self._saved.problems)
        for goal in self._own_goals(cluster):
            is_wrecked = goal.is_guard and not goal.met
            detail = f"{goal.detail}; {_SUGGEST_RESET}" if is_wrecked else goal.detail
            yield Goal(goal.text, bool(goal.met), detail, goal.is_guard)

    def _own_goals(self, cluster: Snapshot) -> Iterator[Goal]:
        try:
            yield from self._checks.function("check")(cluster)
        except EnvironmentFailed:
            raise
        except Exception as error:
            yield Goal(CHECK_FAILED, False, self._checks.blame(error).cause, is_guard=True)
        kept = cluster.node(CONTROL_PLANE).keeps_taint(CONTROL_PLANE_TAINT)
        kept = kept.named("The control plane keeps its taint")
        yield replace(kept, detail="it does") if kept else kept


def failure_report(exercise: Exercise, failure: EnvironmentFailed) -> Report:
    return Report(exercise.id, Verdict.ERROR, error=str(failure))


def _file_goal(problem: BadFile) -> Goal:
    detail = " ".join(filter(None, [f"{problem.cause.rstrip('.')}.", problem.next_step]))
    return Goal(f"{problem.file.rpartition('/')[2]} is valid", False, detail)
