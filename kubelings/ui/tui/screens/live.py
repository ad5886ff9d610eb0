"""The desk kept up to date: what each of the watch loop's events does to it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar

from textual.message import Message

from kubelings.cluster.backend import Step
from kubelings.course.exercise import Exercise
from kubelings.course.progress import Attempt
from kubelings.course.workspace import Workspace
from kubelings.errors import KubelingsError, explain_os_error
from kubelings.modes import events
from kubelings.ui.tui.feed import Explained, Feed, Heard, Seen
from kubelings.ui.tui.picture import Picture
from kubelings.ui.tui.screens.desk import Desk
from kubelings.ui.tui.screens.why import WhyScreen
from kubelings.ui.tui.tally import Tally
from kubelings.ui.tui.widgets.goals import is_solved
from kubelings.ui.tui.widgets.steps import Steps, describe

if TYPE_CHECKING:
    from kubelings.engine.report import Report

T = TypeVar("T")

_STOP_SECONDS = 0.1
_LETTERS_READ_A_SECOND = 15


class CourseFinished(Message):
    pass


class LiveDesk(Desk):
    def __init__(
        self, workspace: Workspace, exercise: Exercise, track: str | None, feed: Feed
    ) -> None:
        super().__init__(workspace)
        self.workspace = workspace
        self.exercise = exercise
        self.track = track
        self.feed = feed
        self.report: Report | None = None
        self.is_done = False
        self.is_in_trouble = False
        self._is_scene_ready = False

    async def on_mount(self) -> None:
        self.feed.connect(self.post_from_thread)
        await self._show_exercise(self.exercise)
        # The loop's imports would hold up the first frame.
        self.call_after_refresh(self.feed.start)

    def on_unmount(self) -> None:
        self.feed.stop(_STOP_SECONDS)

    def post_from_thread(self, message: Message) -> None:
        with suppress(RuntimeError):  # The window has closed.
            self.post_message(message)

    async def go_to(self, exercise: Exercise) -> None:
        if exercise != self.exercise:
            self.feed.send(events.Open(exercise.id))

    async def off_the_loop(self, work: Callable[[], T]) -> T | None:
        """For whatever touches the disk. None if it failed, which the learner is told."""
        try:
            return await asyncio.to_thread(work)
        except (KubelingsError, OSError) as error:
            self.complain(error)
            return None

    def tell(self, words: str) -> None:
        self.notify(words, markup=False, timeout=3 + len(words) / _LETTERS_READ_A_SECOND)

    def complain(self, error: KubelingsError | OSError) -> None:
        words = str(explain_os_error(error) if isinstance(error, OSError) else error)
        self.notify(words, markup=False, severity="error", timeout=10)

    async def on_heard(self, heard: Heard) -> None:
        match heard.event:
            case events.Opened(exercise) if exercise == self.exercise:
                await self._show_step(Step("Reaching the cluster"))
            case events.Opened(exercise):
                await self._show_exercise(exercise)
            case Step(text, lasting=True):
                self.tell(f"{text}.")
            case Step() as step:
                await self._show_step(step)
            case events.SceneReady(exercise) if exercise == self.exercise:
                self._is_scene_ready = True
                self.query_one(Steps).finish()
                self._show_trouble("")
                self.shell.work_in(self.workspace.folder_of(exercise))
            case events.Checked(report) if report.exercise == self.exercise.id:
                self._show_report(report)
            case events.Solved(exercise) if exercise == self.exercise:
                await self._show_solved()
            case events.Notice(text):
                self._show_notice(text)
            case events.HintShown(exercise, hint) if exercise == self.exercise:
                await self._turn_to(f"Hint {hint.number} of {hint.total}", hint.text, "-hint")
            case events.SolutionShown(exercise, markdown) if exercise == self.exercise:
                await self._turn_to("Solution", markdown, "-solution")
            case events.Trouble(error):
                self.query_one(Steps).finish()
                self._show_trouble(str(error))
                self.shell.work_in(self.workspace.folder_of(self.exercise))
            case events.Finished():
                self.post_message(CourseFinished())

    async def on_seen(self, seen: Seen) -> None:
        if self._is_scene_ready:
            await self.cluster.show(seen.picture)
            self.happenings.show(seen.happenings)
            self.refresh_bindings()

    def on_explained(self, explained: Explained) -> None:
        if isinstance(self.app.screen, WhyScreen):
            self.app.screen.show(explained)

    async def _show_exercise(self, exercise: Exercise) -> None:
        self.exercise, self.is_done = exercise, False
        self.goals.show_output("")
        await self._show_step(Step("Reaching the cluster"))
        reading = await self.off_the_loop(lambda: self._read(exercise))
        title, lesson, hints, attempt = reading or (exercise.id, "", [], Attempt())
        self.title_bar.chapter, self.title_bar.title = exercise.chapter, title
        self.is_done = attempt.done
        await self.lesson.begin(lesson)
        for number, hint in enumerate(hints[: attempt.hints_read], start=1):
            await self.lesson.add(f"Hint {number} of {len(hints)}", hint, "-hint")
        self.bring_forward(self.lesson)
        self.refresh_bindings()
        self.run_worker(self._count())

    def _read(self, exercise: Exercise) -> tuple[str, str, list[str], Attempt]:
        lesson = exercise.lesson
        if paths := [f"`{self.workspace.shown_path(exercise, name)}`" for name in exercise.files]:
            lesson += f"\n\n> Press **e** to edit {', '.join(paths)}."
        attempt = self.workspace.progress.read().of(exercise.id)
        return exercise.title, lesson, exercise.hints, attempt

    async def read_tally(self) -> Tally | None:
        return await self.off_the_loop(lambda: Tally.read(self.workspace, self.track))

    async def _count(self) -> None:
        self.title_bar.tally = await self.read_tally() or Tally()

    async def _show_step(self, step: Step) -> None:
        """What was on the map is about to be untrue, so it goes."""
        self._is_scene_ready = False
        self._show_report(None)
        await self.cluster.show(Picture())
        self.happenings.show(())
        self.query_one(Steps).add(step)
        self.goal_line.show_words(describe(step))

    def _show_report(self, report: "Report | None") -> None:
        self.report = report
        self.goals.show(report)
        self.goal_line.show(report)
        self._show_trouble(report.error if report else "")

    def _show_trouble(self, words: str) -> None:
        self.is_in_trouble = bool(words)
        self.set_class(self.is_in_trouble, "-trouble")
        if words:
            self.banner.say("✗ No fault in your answer:", words, "r", "to repair it")
        elif is_solved(self.report):
            self.banner.say("✓ Solved.", "", "n", "for the next exercise, or stay and look around")
        else:
            self.banner.withdraw()
        if is_solved(self.report):
            self.is_done = True
        self.refresh_bindings()

    async def _show_solved(self) -> None:
        if debrief := await self.off_the_loop(lambda: self.exercise.debrief):
            await self._turn_to("Solved", debrief, "-debrief")
        self.run_worker(self._count())

    def _show_notice(self, text: str) -> None:
        first, _, rest = text.partition("\n")
        if rest:
            self.goals.show_output(text)
            self.bring_forward(self.goals)
        else:
            self.tell(first)

    async def _turn_to(self, heading: str, markdown: str, kind: str) -> None:
        self.bring_forward(self.lesson)
        self.lesson.turn_to(await self.lesson.add(heading, markdown, kind))
