"""The goals and guards: in full as a pane, and as one line for a window too small to hold it."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from kubelings.ui.tui.text import BAD, CAUTION, GOOD, MUTED, plain
from kubelings.ui.tui.widgets.indented_rows import IndentedRows, Row

if TYPE_CHECKING:  # The first frame must not wait for `checking` to load.
    from kubelings.checking.goals import Goal
    from kubelings.engine.report import Report

_NOT_JUDGED = "The cluster cannot be asked, so nothing is judged."
_HIDDEN = "The goals are hidden. Press v to reveal them, which counts as a hint."


def is_solved(report: Report | None) -> bool:
    return report is not None and report.verdict == "solved"


class GoalsPane(VerticalScroll):
    def compose(self) -> ComposeResult:
        yield IndentedRows(id="goal-list")
        yield Static(id="output")

    def show(self, report: Report | None) -> None:
        self.set_class(is_solved(report), "-solved")
        goals = report.shown_goals if report else []
        self.border_title = f"Goals: {sum(map(bool, goals))} of {len(goals)}" if goals else "Goals"
        self.query_one(IndentedRows).show(list(_rows(report)))

    def show_output(self, text: str) -> None:
        """Show what the learner's program printed, which is too long for a toast."""
        output = self.query_one("#output", Static)
        output.update(plain(text))
        output.display = bool(text)


class GoalLine(Static):
    """The first broken guard, or else a mark for each goal and the first that is not met."""

    def show(self, report: Report | None) -> None:
        if not report or report.error:
            self.show_text(_NOT_JUDGED if report else "")
            return
        broken = [guard for guard in report.shown_guards if not guard.met][:1]
        marked = broken or report.shown_goals
        if unmet := [goal for goal in marked if not goal.met]:
            text = _describe(unmet[0])
        elif report.is_blind:
            text = plain(_HIDDEN, MUTED)
        else:
            text = plain("Solved" if is_solved(report) else "Holding…", GOOD)
        marks = Content.assemble(*map(_mark, marked))
        self.update(marks + " " + text if marks else text, layout=False)

    def show_text(self, text: str) -> None:
        self.update(plain(text, MUTED), layout=False)

    async def on_click(self) -> None:
        await self.run_action("screen.panes('show_pane', 1)")


def _rows(report: Report | None) -> Iterator[Row]:
    """List the broken guards first, where even a short pane shows them."""
    if not report or report.error:
        yield _note(_NOT_JUDGED if report else "They appear once the scene is set.")
        return
    yield from (_row(guard) for guard in report.shown_guards if not guard.met)
    if report.is_blind:
        yield _note(_HIDDEN)
    yield from map(_row, report.shown_goals)
    if holding := [guard for guard in report.shown_guards if guard.met]:
        yield _note("Guards, which must stay true")
        yield from map(_row, holding)


def _note(text: str) -> Row:
    return Content(), plain(text, MUTED)


def _row(goal: Goal) -> Row:
    return _mark(goal) + " ", _describe(goal)


def _mark(goal: Goal) -> Content:
    return Content.styled("✓", GOOD) if goal.met else Content.styled("✗", f"bold {BAD}")


def _describe(goal: Goal) -> Content:
    label = "Problem: " if goal.when_unmet else "Broken guard: "
    return Content.assemble(
        (label if goal.is_guard and not goal.met else "", f"bold {BAD}"),
        plain(goal.text, "" if goal.met else "bold"),
        plain(goal.detail and f" · {goal.detail}", MUTED if goal.met else CAUTION),
    )
