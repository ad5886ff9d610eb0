"""The watch loop. Keys, files and the cluster only send it inputs; it alone acts on them."""

import queue
import time
from typing import TYPE_CHECKING

from kubelings.course import study
from kubelings.course.exercise import Exercise
from kubelings.course.workspace import Workspace
from kubelings.errors import KubelingsError, explain_os_error
from kubelings.modes import events
from kubelings.modes.events import Change, Command, Emit, Input, Open

if TYPE_CHECKING:
    from kubelings.modes.live_exercise import LiveExercise

_IDLE_SECONDS = 60  # How often time spent is written down when nothing happens.


class WatchLoop:
    """`run` blocks, and calls `emit` on its own thread. `send` may be called from any."""

    def __init__(
        self, workspace: Workspace, exercise: Exercise, emit: Emit, track: str | None = None
    ) -> None:
        study.require_offered(exercise, workspace.settings.backend)
        self._workspace = workspace
        self._exercise = exercise
        self._emit = emit
        self._track = track
        self._inputs: queue.SimpleQueue[Input] = queue.SimpleQueue()
        self._live: LiveExercise | None = None
        self._time_counted = time.monotonic()

    def send(self, received: Input) -> None:
        self._inputs.put(received)

    def run(self) -> None:
        batch: list[Input] = [Open(self._exercise.id)]
        try:
            while True:
                for received in batch:
                    if received is Command.QUIT:
                        return
                    self._handle_safely(received)
                batch = self._next_batch()
        finally:
            if self._live:
                self._live.close()

    def _next_batch(self) -> list[Input]:
        """A burst of changes is looked at once."""
        stale_in = self._live.seconds_until_stale() if self._live else None
        try:
            batch = [self._inputs.get(timeout=_IDLE_SECONDS if stale_in is None else stale_in)]
        except queue.Empty:
            return [Change.CLUSTER]
        while not self._inputs.empty():
            if not isinstance(received := self._inputs.get(), Change) or received not in batch:
                batch.append(received)
        return batch

    def _handle_safely(self, received: Input) -> None:
        try:
            self._handle(received)
            self._count_time()
        except KubelingsError as error:
            self._emit(events.Trouble(error))
        except BrokenPipeError:
            raise
        except OSError as error:
            self._emit(events.Trouble(explain_os_error(error)))

    def _handle(self, received: Input) -> None:
        workspace, exercise = self._workspace, self._exercise
        match received:
            case Open(exercise_id):
                self._open(workspace.course.find(exercise_id))
            case Command.NEXT:
                self._move_on()
            case Command.HINT:
                self._emit(events.HintShown(exercise, study.next_hint(workspace, exercise)))
            case Command.SOLUTION:
                solution = study.reveal_solution(workspace, exercise)
                self._emit(events.SolutionShown(exercise, solution))
            case Command.RESET:
                backup = workspace.restore_files([exercise])
                self._emit(events.Notice(events.describe_backup(backup)))
                self._staged().enter(exercise, afresh=True)
            case Command.REPAIR:
                self._staged().enter(exercise)
            case Command.CHECK | Change.FILES if self._live:
                self._follow_other_terminal(self._live)
                self._live.take_files(announce=received is Command.CHECK)
            case Change.CLUSTER if self._live:
                self._follow_other_terminal(self._live)
                self._live.judge()

    def _staged(self) -> "LiveExercise":
        # Imported only now, so that the lesson is on the screen before the rest is loaded.
        from kubelings.modes.live_exercise import LiveExercise

        self._live = self._live or LiveExercise(self._workspace, self._emit, self.send)
        return self._live

    def _open(self, exercise: Exercise) -> None:
        if not study.is_offered(exercise, self._workspace.settings.backend):
            notice = f"{exercise.id} needs real containers. {study.HOW_TO_GET_KIND}"
            self._emit(events.Notice(notice))
            return
        self._exercise = exercise
        self._emit(events.Opened(exercise))
        self._staged().enter(exercise)

    def _move_on(self) -> None:
        workspace, done = self._workspace, self._exercise
        if not workspace.progress.read().of(done.id).done:
            notice = "Not solved yet. To skip ahead, run `kubelings start ID`."
            self._emit(events.Notice(notice))
            return
        left = study.remaining(workspace, self._track, after=done.id)
        if (upcoming := study.next_exercise(workspace, self._track, after=done.id)) is None:
            self._emit(events.Finished(needing_kind=left))
            return
        self._open(upcoming)
        order = workspace.course.exercises()
        between = order[order.index(done) + 1 : order.index(upcoming)]
        if skipped := ", ".join(each.id for each in between if each in left):
            notice = f"Passed over {skipped}: real containers are needed. {study.HOW_TO_GET_KIND}"
            self._emit(events.Notice(notice))

    def _follow_other_terminal(self, live: "LiveExercise") -> None:
        """`kubelings start` or `reset` may have changed the scene under us."""
        if exercise_id := live.replaced_by():
            self._open(self._workspace.course.find(exercise_id))

    def _count_time(self) -> None:
        if time.monotonic() - self._time_counted >= _IDLE_SECONDS:
            self._time_counted = time.monotonic()
            with self._workspace.progress.changing():
                pass
