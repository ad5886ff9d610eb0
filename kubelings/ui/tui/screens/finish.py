"""The end of the course, or of as much of it as this cluster can offer."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.screen import Screen
from textual.widgets import Static

from kubelings.course.study import HOW_TO_GET_KIND
from kubelings.text import counted, duration
from kubelings.ui.tui import keys
from kubelings.ui.tui.progress_summary import ProgressSummary
from kubelings.ui.tui.text import CAUTION, GOOD, MUTED, lines, plain
from kubelings.ui.tui.widgets.course_rows import chapter_row
from kubelings.ui.tui.widgets.key_bar import KeyBar

_WORDMARK = """\
╷ ╷ ╷ ╷ ╭╮  ╭─╴ ╷   ╷ ╭╮╷ ╭─╴ ╭─╮
├┬╯ │ │ ├┴╮ ├╴  │   │ │││ │╶╮ ╰─╮
╵╰╴ ╰─╯ ╰─╯ ╰─╴ ╰─╴ ╵ ╵╰╯ ╰─╯ ╰─╯"""


class FinishScreen(Screen[str]):
    """Sums up the course. Its result is the main screen's action to take next, if any."""

    BINDINGS = keys.FINISH

    def __init__(self, summary: ProgressSummary) -> None:
        super().__init__()
        self._summary = summary

    def compose(self) -> ComposeResult:
        summary = self._summary
        left = summary.total - summary.done
        unaided = sum(
            entry.attempt.done and not entry.attempt.hints and not entry.attempt.solution_seen
            for entry in summary.entries
        )
        headline = "every exercise that this cluster can run" if left else "every exercise"
        figures = (
            f"{summary.done} solved, {unaided} of them unaided · "
            f"{counted(summary.hints, 'hint')} · {duration(summary.seconds)}"
        )
        paragraph = [
            plain(f"✓ You have finished {headline}.", f"bold {GOOD}"),
            plain(figures, MUTED),
        ]
        if left:
            more = f"\n{left} more {'needs' if left == 1 else 'need'} real containers."
            paragraph += [plain(more, CAUTION), plain(HOW_TO_GET_KIND)]
        paragraph.append(
            plain("\nPress d for a drill: a new incident, on the topic you most need.")
        )
        with VerticalScroll():
            yield Static(plain(_WORDMARK, "$primary"))
            yield Static(lines(paragraph))
            yield Static(lines([chapter_row(*each) for each in summary.chapters().items()]))
        yield KeyBar()
