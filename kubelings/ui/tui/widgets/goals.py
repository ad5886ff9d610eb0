"""The goals: in full as a pane, and as one line for a window too small to hold it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content
from textual.widgets import Static

from kubelings.ui.tui.text import BAD, CAUTION, GOOD, MUTED, plain
from kubelings.ui.tui.widgets.hanging import Hanging

if TYPE_CHECKING:  # The first frame must not wait for `checking` to load.
    from kubelings.checking.goals import Goal
    from kubelings.engine.report import Report

_NOT_ASKED = "The cluster cannot be asked, so nothing is judged."


def is_solved(report: Report | None) -> bool:
    return report is not None and report.verdict == "solved"


def _mark(goal: Goal) -> Content:
    return Content.styled("✓", GOOD) if goal.met else Content.styled("✗", f"bold {BAD}")


def _score(report: Report) -> str:
    return f"{sum(goal.met for goal in report.goals)} of {len(report.goals)}"


def _words(goal: Goal) -> Content:
    seen = plain(goal.detail and f" · {goal.detail}", MUTED if goal.met else CAUTION)
    return plain(goal.text, "" if goal.met else "bold") + seen


class GoalsPane(VerticalScroll):
    def compose(self) -> ComposeResult:
        yield Hanging(id="goal-list")
        yield Static(id="output")

    def show(self, report: Report | None) -> None:
        self.set_class(is_solved(report), "-solved")
        if report and report.goals:
            self.border_title = f"Goals: {_score(report)}"
            rows = [(_mark(goal) + " ", _words(goal)) for goal in report.goals]
        else:
            self.border_title = "Goals"
            words = _NOT_ASKED if report else "They appear once the scene is set."
            rows = [(Content(), plain(words, MUTED))]
        self.query_one(Hanging).show(rows)

    def show_output(self, text: str) -> None:
        """What the learner's program printed, which is too long to come and go."""
        output = self.query_one("#output", Static)
        output.update(plain(text))
        output.display = bool(text)


class GoalLine(Static):
    def show(self, report: Report | None) -> None:
        if not report or not report.goals:
            self.show_words(_NOT_ASKED if report else "")
            return
        if unmet := [goal for goal in report.goals if not goal.met]:
            words = _words(unmet[0])
        else:
            words = plain("Solved" if is_solved(report) else "Holding…", GOOD)
        self.update(Content.assemble(*map(_mark, report.goals), " ", words), layout=False)

    def show_words(self, words: str) -> None:
        self.update(plain(words, MUTED), layout=False)

    async def on_click(self) -> None:
        await self.run_action("screen.look_at(1)")
