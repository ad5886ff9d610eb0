"""The cluster's recent events, the newest first."""

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.content import Content

from kubelings.ui.tui.cluster_view import ClusterView, EventView
from kubelings.ui.tui.text import CAUTION, MUTED, plain
from kubelings.ui.tui.widgets.indented_rows import IndentedRows, Row

_HIDDEN = "The events are hidden. Press w to reveal them, which counts as a hint."


class EventsPane(VerticalScroll):
    _shown: tuple[tuple[EventView, ...], bool] | None = None

    def compose(self) -> ComposeResult:
        yield IndentedRows()

    def show(self, view: ClusterView) -> None:
        if (view.events, view.hides_reasons) != self._shown:
            self._shown = view.events, view.hides_reasons
            note: Row = (Content(), plain(_HIDDEN if view.hides_reasons else "None yet.", MUTED))
            self.query_one(IndentedRows).show([*map(_row, view.events)] or [note])


def _row(event: EventView) -> Row:
    mark, colour = ("!", CAUTION) if event.is_warning else (" ", "$primary")
    lead = Content.assemble((event.time, MUTED), (f" {mark} ", f"bold {colour}"))
    words = [plain(event.reason, colour), plain(event.involved_object), plain(event.message, MUTED)]
    return lead, Content(" ").join(words)
