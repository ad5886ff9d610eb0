"""`watch`'s tie to a class. One thread writes the queue and another sends it, so nothing waits."""

import queue
import threading
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from kubelings.classroom.protocol import SYNC_SECONDS, Announcement
from kubelings.classroom.reporting import Reporter, shared_part
from kubelings.course.exercise import Exercise
from kubelings.course.study import is_offered
from kubelings.course.workspace import Workspace
from kubelings.errors import KubelingsError
from kubelings.modes import events

if TYPE_CHECKING:
    from kubelings.classroom.delivery import Delivery


@dataclass(frozen=True)
class Message:
    text: str  # One line with no control characters. Plain text, not markup.


@dataclass(frozen=True)
class GoTo:
    """An invitation, which the learner accepts with a key."""

    exercise: Exercise


@dataclass(frozen=True)
class Status:
    title: str
    is_connected: bool
    is_hand_raised: bool


News: TypeAlias = Message | GoTo | Status


def as_news(announcement: Announcement, workspace: Workspace) -> Message | GoTo:
    if not announcement.exercise:
        return Message(announcement.message)
    if exercise := workspace.course.by_id.get(announcement.exercise):
        return GoTo(exercise)
    return Message(f"The class is going to {announcement.exercise}, which your course lacks.")


def next_in_plan(workspace: Workspace, plan: tuple[str, ...], after: str = "") -> Exercise | None:
    start = plan.index(after) + 1 if after in plan else 0
    progress, backend = workspace.progress.read(), workspace.settings.backend
    for exercise_id in plan[start:] + plan[:start]:
        exercise = workspace.course.by_id.get(exercise_id)
        if exercise and is_offered(exercise, backend) and not progress.of(exercise_id).done:
            return exercise
    return None


class ClassLink:
    """Any thread may call any method."""

    def __init__(self, workspace: Workspace) -> None:
        self._workspace = workspace
        self._reporter = Reporter(workspace)
        self._seat = self._reporter.seat
        self._on_news: Callable[[News], None] = lambda news: None
        self._writes: queue.SimpleQueue[Callable[[], None] | None] = queue.SimpleQueue()
        self._writer = threading.Thread(target=self._write, name="class-queue", daemon=True)
        self._wake = threading.Event()
        self._is_closed = False
        self._exercise_id = ""
        self._last_shared: object = None
        self._heard = self._seat.heard()
        self.status = Status(self._seat.plan().title, is_connected=False, is_hand_raised=False)

    def start(self, on_news: Callable[[News], None]) -> None:
        """`on_news` is called on a thread of the link's own."""
        self._on_news = on_news
        self._writer.start()
        threading.Thread(target=self._keep_in_touch, name="class-sync", daemon=True).start()

    def listen(self, event: events.Event) -> None:
        reporter = self._reporter
        match event:
            case events.Opened(exercise):
                self._exercise_id, self._last_shared = exercise.id, None
                self._writes.put(partial(reporter.opened, exercise.id))
            case events.Checked(report) if (shared := shared_part(report)) != self._last_shared:
                self._last_shared = shared
                self._writes.put(partial(reporter.record, *shared))
            case events.HintShown(exercise):
                self._writes.put(partial(reporter.took_hint, exercise.id))
            case events.SolutionShown(exercise):
                self._writes.put(partial(reporter.saw_solution, exercise.id))

    def raise_hand(self, note: str = "") -> None:
        self._writes.put(partial(self._reporter.raise_hand, note))

    def lower_hand(self) -> None:
        self._writes.put(self._reporter.lower_hand)

    def steer(self, received: events.Input) -> events.Input:
        """Makes "next" follow the class's plan for as long as any of it is left."""
        workspace, current = self._workspace, self._exercise_id
        with suppress(KubelingsError, OSError):
            if (
                received is events.Command.NEXT
                and workspace.progress.read().of(current).done
                and (upcoming := next_in_plan(workspace, self._seat.plan().exercises, current))
            ):
                return events.Open(upcoming.id)
        return received

    def close(self) -> None:
        """Waits for the disk, and never for the server."""
        if self._is_closed or not self._writer.is_alive():
            return
        self._is_closed = True
        self._writes.put(None)
        self._writer.join()
        self._wake.set()
        if self._seat.waiting():
            self._reporter.send_in_background()

    def _write(self) -> None:
        while write := self._writes.get():
            with suppress(OSError):
                write()
            if self.status.is_connected:
                self._wake.set()

    def _keep_in_touch(self) -> None:
        from kubelings.classroom.client import Client
        from kubelings.classroom.delivery import deliver

        while not self._is_closed:
            # The learner may leave, or join again at a new address, in another terminal.
            with suppress(KubelingsError, OSError):
                member = self._seat.membership()
                self._heard = min(self._heard, self._seat.heard())
                with closing(Client(member.url, member.fingerprint)) as client:
                    while not self._is_closed and self._seat.membership() == member:
                        self._wake.clear()
                        self._pass_on(deliver(self._seat, client, member.token, self._heard))
                        self._wake.wait(SYNC_SECONDS)
            self._change(Status(self.status.title, False, self.status.is_hand_raised))
            self._wake.clear()
            self._wake.wait(SYNC_SECONDS)

    def _pass_on(self, delivery: "Delivery") -> None:
        self._change(Status(self._seat.plan().title, True, delivery.is_hand_raised))
        for announcement in delivery.announcements:
            if not self._is_closed:
                self._on_news(as_news(announcement, self._workspace))
                self._heard = announcement.number
                self._seat.mark_heard(announcement.number)

    def _change(self, status: Status) -> None:
        if status != self.status and not self._is_closed:
            self.status = status
            self._on_news(status)
