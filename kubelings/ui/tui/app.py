"""The two apps: the course itself, and the progress list on its own."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from textual.app import App
from textual.filter import LineFilter, NoColor
from textual.screen import Screen

from kubelings.course.assignment import Assignment
from kubelings.modes.practice import Practice
from kubelings.ui.tui import keys
from kubelings.ui.tui.progress_summary import ProgressSummary
from kubelings.ui.tui.screens.exercise import ExerciseScreen
from kubelings.ui.tui.screens.progress import ProgressScreen
from kubelings.ui.tui.theme import COLOURLESS, DARK, LIGHT, ansi_palette, starting_theme

if TYPE_CHECKING:
    from kubelings.classroom.learner.link import ClassLink

T = TypeVar("T")


class _ThemedApp(App[T], inherit_bindings=False):
    TITLE = "kubelings"
    CSS_PATH = sorted(Path(__file__).with_name("styles").glob("*.tcss"))
    BINDINGS = keys.APP
    ENABLE_COMMAND_PALETTE = False

    def __init__(self) -> None:
        theme = starting_theme()
        for name in ("COLUMNS", "LINES"):  # Textual would believe them over the terminal itself.
            os.environ.pop(name, None)
        super().__init__()
        self._colourless = [NoColor()] if theme is COLOURLESS else []
        self.ansi_theme_dark, self.ansi_theme_light = ansi_palette(DARK), ansi_palette(LIGHT)
        for each in (DARK, LIGHT, COLOURLESS):
            self.register_theme(each)
        self.theme = theme.name
        self.animation_level = "none"

    def get_theme_variable_defaults(self) -> dict[str, str]:
        return DARK.variables

    def get_line_filters(self) -> Sequence[LineFilter]:
        """Drop all colour under NO_COLOR, where Textual would use shades of grey."""
        return self._colourless or super().get_line_filters()

    def action_switch_colours(self) -> None:
        if not self._colourless:
            self.theme = LIGHT.name if self.theme == DARK.name else DARK.name


class WatchApp(_ThemedApp[None]):
    def __init__(
        self,
        mode: Practice,
        exercise: Assignment,
        link: "ClassLink | None" = None,
    ) -> None:
        super().__init__()
        self.exercise_screen = ExerciseScreen(mode, exercise, link)

    def get_default_screen(self) -> Screen[Any]:
        return self.exercise_screen


class ProgressApp(_ThemedApp[str]):
    """The progress list on its own. Its result is the id of what was chosen, if anything."""

    def __init__(self, summary: ProgressSummary) -> None:
        super().__init__()
        self._summary = summary

    def on_mount(self) -> None:
        self.push_screen(ProgressScreen(self._summary), self.exit)
