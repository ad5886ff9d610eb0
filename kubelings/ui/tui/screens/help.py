"""Every key, from the bindings themselves, and how to use kubectl in a second terminal."""

from collections.abc import Iterable, Iterator

from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen

from kubelings.course.workspace import Workspace
from kubelings.engine.environment import second_terminal_line
from kubelings.ui.tui import keys
from kubelings.ui.tui.text import plain
from kubelings.ui.tui.widgets.indented_rows import IndentedRows, Row
from kubelings.ui.tui.widgets.key_bar import KeyBar

_MOUSE = (
    "Click a pod to see why it is where it is. Click a command in the lesson to put it in the "
    "shell, or a link to copy it. Drag over text to copy it; where the terminal does not allow "
    "that, hold shift."
)
_BLIND = (
    "An incident opens blind: its goals, the map's reasons and the events are hidden until it is "
    "solved. v reveals the goals and w the rest, and each counts as a hint. To turn this off, "
    "run `kubelings watch --no-blind`."
)


class HelpScreen(ModalScreen[None]):
    BINDINGS = keys.READER

    def __init__(self, workspace: Workspace, *, is_in_class: bool) -> None:
        super().__init__()
        self._workspace = workspace
        self._hidden = [] if is_in_class else keys.CLASS

    def compose(self) -> ComposeResult:
        with VerticalScroll(classes="reader") as reader:
            reader.border_title = "Help"
            yield IndentedRows()
        yield KeyBar()

    def on_mount(self) -> None:
        every = [
            each
            for each in (*keys.EXERCISE, *keys.PANES, *keys.SHELL, *keys.APP)
            if isinstance(each, Binding) and each.tooltip and each not in self._hidden
        ]
        anywhere = [each for each in every if each.key.split(",")[0] in keys.KEPT_FROM_SHELL]
        line = plain(second_terminal_line(self._workspace), "$secondary")
        self.query_one(IndentedRows).show(
            [
                _heading("Outside the shell"),
                *self._rows(each for each in every if each not in anywhere),
                _heading("\nIn the shell too. It gets every other key"),
                *self._rows(anywhere),
                _heading("\nBlind exercises"),
                (Content("  "), plain(_BLIND)),
                _heading("\nMouse"),
                (Content("  "), plain(_MOUSE)),
                _heading("\nFor kubectl in another terminal"),
                (Content("  "), line),
            ]
        )

    def _rows(self, bindings: Iterable[Binding]) -> Iterator[Row]:
        for binding in bindings:
            key = plain(f"  {self.app.get_key_display(binding):12}", "bold $primary")
            yield key, plain(binding.tooltip)


def _heading(words: str) -> Row:
    return Content(), plain(words, "bold")
