"""What a learner shares with a class is decided here, and nowhere else. It only queues."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from kubelings.classroom.protocol import LONGEST_GOAL, LONGEST_NOTE, MAX_GOALS, Kind, Report
from kubelings.classroom.seat import Seat
from kubelings.classroom.text import one_line
from kubelings.course.workspace import Workspace
from kubelings.errors import KubelingsError

if TYPE_CHECKING:
    from kubelings.engine import report as judged

WHAT_IS_SHARED = """\
Shared with the instructor from now on: your name, the exercise you are on, the wording of its
unmet goals, hints taken, solutions revealed, passes, time spent, whether your cluster answers,
and a raised hand with its note. Never shared: your files, answers, commands or cluster's contents.
`kubelings class leave` ends it."""
_KINDS = {"solved": Kind.PASSED, "unsolved": Kind.UNSOLVED, "error": Kind.TROUBLE}


def shared_part(report: "judged.Report") -> tuple[Kind, str, tuple[str, ...]]:
    unmet = [one_line(goal.text, LONGEST_GOAL) for goal in report.goals if not goal.met]
    return _KINDS[report.verdict], report.exercise, tuple(unmet[:MAX_GOALS])


class Reporter:
    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self.seat = Seat(workspace.state)

    def opened(self, exercise_id: str) -> None:
        self.record(Kind.OPENED, exercise_id)

    def checked(self, report: "judged.Report") -> None:
        self.record(*shared_part(report))

    def took_hint(self, exercise_id: str) -> None:
        self.record(Kind.HINT, exercise_id)

    def saw_solution(self, exercise_id: str) -> None:
        self.record(Kind.SOLUTION, exercise_id)

    def raise_hand(self, note: str) -> None:
        self.seat.queue(Report(Kind.HAND_UP, note=one_line(note, LONGEST_NOTE)))

    def lower_hand(self) -> None:
        self.seat.queue(Report(Kind.HAND_DOWN))

    def record(self, kind: Kind, exercise_id: str, unmet: tuple[str, ...] = ()) -> None:
        """A full disk must not stop the lesson. Counts are totals, so the next report mends it."""
        with suppress(KubelingsError, OSError):
            done = self._workspace.progress.read().of(exercise_id)
            report = Report(kind, exercise_id, unmet, done.hints, done.solution_seen, done.seconds)
            self.seat.queue(report)

    def send_in_background(self) -> None:
        """By a process of its own, so that this one can end however slow the server is."""
        from subprocess import DEVNULL, Popen

        command = [sys.executable, "-P", "-m", "kubelings.classroom.delivery", self.seat.state]
        with suppress(OSError):
            Popen(
                list(map(str, command)),
                stdin=DEVNULL,
                stdout=DEVNULL,
                stderr=DEVNULL,
                start_new_session=True,
            )
