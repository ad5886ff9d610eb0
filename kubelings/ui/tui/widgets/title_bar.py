"""The top line: where the learner is, how far they have come, and what the nodes are."""

from textual.content import Content
from textual.reactive import reactive
from textual.widget import Widget

from kubelings.ui.tui.tally import Tally
from kubelings.ui.tui.text import CAUTION, MUTED, bar, plain, spread

_ROOMY = 110


class TitleBar(Widget):
    ALLOW_SELECT = False

    chapter = reactive("")
    title = reactive("")
    tally = reactive(Tally())
    aside = reactive(Content())

    def __init__(self, title: str = "", nodes: str = "") -> None:
        super().__init__()
        self.set_reactive(TitleBar.title, title)
        self._node_kind = nodes

    def render(self) -> Content:
        tally, is_roomy = self.tally, self.size.width >= _ROOMY
        left = Content.assemble(
            (" kubelings ", "bold reverse $primary"),
            plain(f"  {self.chapter} /", MUTED) if is_roomy and self.chapter else "",
            plain(f" {self.title}", "bold"),
        )
        right = Content.assemble(
            self.aside,
            (f"{self._node_kind}  ", CAUTION if "simulated" in self._node_kind else MUTED),
            bar(tally.done, tally.total, 16) + " " if is_roomy and tally.total else "",
            f"{tally.done}/{tally.total} done " if tally.total else "",
        )
        return spread(left, right, self.size.width)
