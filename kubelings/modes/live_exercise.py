"""The watch loop's hold on the cluster: one scene at a time, judged as things change."""

from collections.abc import Callable

from kubelings.checking.goals import Report, Verdict
from kubelings.course.exercise import Exercise
from kubelings.course.workspace import Workspace
from kubelings.engine.connection import Cluster
from kubelings.engine.judge import Judge, failure_report
from kubelings.engine.scene_record import load_scene, scene_file, scene_lock
from kubelings.engine.scenes import set_scene
from kubelings.errors import ClusterUnreachable, EnvironmentFailed
from kubelings.modes import events
from kubelings.modes.events import Change, Emit
from kubelings.modes.file_watch import FileWatch
from kubelings.storage import locked

_RECONNECT_SECONDS = 1.0


class LiveExercise:
    def __init__(self, workspace: Workspace, emit: Emit, send: Callable[[Change], None]) -> None:
        self._workspace = workspace
        self._emit = emit
        self._send = send
        self._cluster: Cluster | None = None
        self._judge: Judge | None = None
        self._files: FileWatch | None = None
        self._report: Report | None = None
        self._has_passed = False
        self._setting = ""
        self._scene_stamp = 0

    def enter(self, exercise: Exercise, *, afresh: bool = False) -> None:
        """Resumes the exercise's scene if that is the one on the cluster."""
        self._leave()
        self._report, self._has_passed = None, False
        workspace = self._workspace
        try:
            cluster = self._reach()
            with locked(scene_lock(workspace)):
                record = load_scene(workspace, cluster.uid)
            if afresh or not record or record.exercise != exercise.id:
                record = set_scene(cluster, exercise, self._emit)
        except EnvironmentFailed as failure:
            self._publish(failure_report(exercise, failure))
            raise
        workspace.copy_exercise_files([exercise])
        self._setting = record.setting
        self._judge = Judge(cluster, exercise)
        folder = workspace.folder_of(exercise)
        watched = [scene_file(workspace), *(folder / name for name in exercise.files)]
        self._files = FileWatch(watched, lambda: self._send(Change.FILES))
        self._emit(events.SceneReady(exercise))
        self.take_files()

    def take_files(self, *, announce: bool = False) -> None:
        if announce:
            self._report = None
        if not self._judge:
            return
        try:
            for sentence in self._judge.take_files():
                self._emit(events.Notice(sentence))
        except ClusterUnreachable as failure:
            self._publish(failure_report(self._judge.exercise, failure))
        else:
            self._judge_now(self._judge)

    def judge(self) -> None:
        if self._judge and not self._is_lost():
            self._judge_now(self._judge)
        elif self._judge and self._reconnect(self._judge.exercise):
            self.take_files()  # One may have been saved while the cluster was away.

    def replaced_by(self) -> str | None:
        """The exercise whose scene another process has set, once it has finished doing so."""
        path = scene_file(self._workspace)
        if not self._judge or (path.exists() and path.stat().st_mtime_ns == self._scene_stamp):
            return None
        with locked(scene_lock(self._workspace)):
            self._scene_stamp = path.stat().st_mtime_ns if path.exists() else 0
            record = load_scene(self._workspace, self._judge.cluster.uid)
        return record.exercise if record and record.setting != self._setting else None

    def seconds_until_stale(self) -> float | None:
        if not self._judge:
            return None
        return _RECONNECT_SECONDS if self._is_lost() else self._judge.seconds_until_stale()

    def close(self) -> None:
        self._leave()
        if self._cluster:
            self._cluster.close()

    def _leave(self) -> None:
        if self._files:
            self._files.stop()
        self._judge = self._files = None

    def _reach(self) -> Cluster:
        """A cluster that still answers is kept, since moving on should be instant."""
        if self._cluster and self._cluster.still_answers():
            return self._cluster
        return self._adopt(Cluster.up(self._workspace, self._emit, self._on_cluster_change))

    def _reconnect(self, exercise: Exercise) -> bool:
        """It may be back on another port, or be a new cluster altogether."""
        try:
            cluster = Cluster.connect(self._workspace, self._on_cluster_change)
        except EnvironmentFailed:
            return False
        self._judge, self._scene_stamp = Judge(self._adopt(cluster), exercise), 0
        return True

    def _adopt(self, cluster: Cluster) -> Cluster:
        if self._cluster:
            self._cluster.close()
        self._cluster = cluster
        return cluster

    def _on_cluster_change(self, *_: object) -> None:
        self._send(Change.CLUSTER)

    def _is_lost(self) -> bool:
        return self._report is not None and self._report.verdict is Verdict.ERROR

    def _judge_now(self, judge: Judge) -> None:
        report = judge.judge()
        self._publish(report)
        if report.verdict is Verdict.SOLVED and not self._has_passed:
            self._has_passed = True
            self._emit(events.Solved(judge.exercise))
        if report.verdict is not Verdict.ERROR:
            self._emit(events.Observed(judge.snapshot))

    def _publish(self, report: Report) -> None:
        if report != self._report:
            self._report = report
            self._emit(events.Checked(report))
