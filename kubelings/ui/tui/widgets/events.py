"""The cluster's recent events, the newest first."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content

from kubelings.ui.tui.picture import Happening
from kubelings.ui.tui.text import CAUTION, MUTED, plain
from kubelings.ui.tui.widgets.hanging import Hanging, Row


class EventsPane(VerticalScroll):
    _shown: tuple[Happening, ...] | None = None

    def compose(self) -> ComposeResult:
        yield Hanging()

    def show(self, happenings: tuple[Happening, ...]) -> None:
        if happenings != self._shown:
            self._shown = happenings
            nothing: Row = (Content(), plain("None yet.", MUTED))
            self.query_one(Hanging).show([*map(_row, happenings)] or [nothing])


def _row(event: Happening) -> Row:
    mark, colour = ("!", CAUTION) if event.is_warning else (" ", "$primary")
    lead = Content.assemble((event.time, MUTED), (f" {mark} ", f"bold {colour}"))
    words = [plain(event.reason, colour), plain(event.about), plain(event.message, MUTED)]
    return lead, Content(" ").join(words)
