"""A card for each node, and a tray for the pods that have none."""

from collections.abc import Iterator
from dataclasses import dataclass

from textual.app import ComposeResult
from textual.containers import Grid, VerticalScroll
from textual.content import Content
from textual.message import Message
from textual.style import Style

from kubelings.ui.tui.picture import Fact, Health, NodeSketch, Picture, PodSketch
from kubelings.ui.tui.text import BAD, CAUTION, GOOD, MUTED, counted, plain
from kubelings.ui.tui.widgets.hanging import Hanging, Row
from kubelings.ui.tui.widgets.steps import Steps

_MARKS = {
    Health.WELL: ("●", GOOD),
    Health.WAITING: ("○", CAUTION),
    Health.LEAVING: ("○", MUTED),
    Health.FAILING: ("✗", BAD),
    Health.FINISHED: ("✓", MUTED),
}
_NAME_COLUMN = 15


@dataclass
class PodChosen(Message):
    pod: tuple[str, str]


class _HoldsPods(Hanging):
    def action_choose(self, namespace: str, name: str) -> None:
        self.post_message(PodChosen((namespace, name)))


class NodeCard(_HoldsPods):
    _shown: tuple[NodeSketch, bool] | None = None

    def draw(self, node: NodeSketch, caption: str, *, as_row: bool) -> None:
        if self._shown == (node, as_row):
            return
        self._shown = node, as_row
        self.set_class(not node.is_ready, "-down")
        self.border_title = Content.assemble(
            plain(node.name, "bold $foreground"), " ", _state(node)
        )
        system = f"+{counted(node.system_pods, 'system pod')}" if node.system_pods else ""
        self.border_subtitle = plain(" · ".join(filter(None, [system, caption])))
        pods = [*map(_chip, node.pods), *_more(node.more_pods)] or [plain("no pods", MUTED)]
        facts = [(plain(f"{kind:6}", MUTED), words) for kind, words in _facts(node)]
        if as_row:
            state = [] if node.is_ready and not node.is_cordoned else [_state(node)]
            chips = [plain(f"{kind} ", MUTED) + words for kind, words in _facts(node)]
            name = plain(node.name.ljust(_NAME_COLUMN - 1) + " ", "bold")
            self.show([(name, [*state, *chips, *pods])])
        else:
            self.show([*facts, (Content(), pods)])


class ClusterPane(VerticalScroll):
    def __init__(self, id: str, caption: str) -> None:
        super().__init__(id=id)
        self.picture = Picture()
        self._caption = caption
        self._as_rows = False

    def compose(self) -> ComposeResult:
        yield Steps()
        yield _HoldsPods(id="tray")
        yield Grid(id="nodes")

    async def show(self, picture: Picture) -> None:
        before, self.picture = self.picture, picture
        grid, tray = self.query_one(Grid), self.query_one("#tray", Hanging)
        if len(grid.children) != len(picture.nodes):
            await grid.remove_children()
            await grid.mount_all([NodeCard() for _ in picture.nodes])
        self._draw_cards()
        if (before.pending, before.more_pending) != (picture.pending, picture.more_pending):
            tray.display = bool(picture.pending)
            tray.border_title = f"Pending: {len(picture.pending) + picture.more_pending}"
            tray.border_subtitle = "click, or w, for why"
            tray.show(list(_tray(picture)))

    def lay_out(self, *, as_rows: bool) -> None:
        self._as_rows = as_rows
        self.set_class(as_rows, "-rows")
        self._draw_cards()

    def _draw_cards(self) -> None:
        for card, node in zip(self.query(NodeCard), self.picture.nodes, strict=False):
            card.draw(node, self._caption, as_row=self._as_rows)


def _state(node: NodeSketch) -> Content:
    """In kubectl's words."""
    state = plain("Ready", GOOD) if node.is_ready else plain("NotReady", f"bold {BAD}")
    return state + plain(",SchedulingDisabled" if node.is_cordoned else "", CAUTION)


def _facts(node: NodeSketch) -> Iterator[tuple[str, Content]]:
    yield from (("taint", plain(taint, "$accent")) for taint in node.taints)
    yield from (("label", plain(label, "$secondary")) for label in node.labels)
    yield from (("gpu", _fact(fact)) for fact in node.gpus)
    yield from (("cond", _fact(fact)) for fact in node.conditions)
    if node.requested:
        yield "asked", plain(node.requested)


def _fact(fact: Fact) -> Content:
    if fact.health is None:
        return plain(fact.text)
    return (
        plain(f"✓ {fact.text}", GOOD)
        if fact.health is Health.WELL
        else plain(f"✗ {fact.text}", BAD)
    )


def _chip(pod: PodSketch, *, with_state: bool = True) -> Content:
    mark, colour = _MARKS[pod.health]
    state = f" {pod.state}" if with_state and pod.health is not Health.WELL else ""
    chip = Content.assemble((mark, colour), " ", plain(pod.title), plain(state, colour))
    return chip.stylize(Style.from_meta({"@click": ("choose", (pod.namespace, pod.name))}))


def _more(count: int) -> list[Content]:
    return [plain(f"and {count} more", MUTED)] if count else []


def _tray(picture: Picture) -> Iterator[Row]:
    """Pods that wait for the same reason share it."""
    for why in dict.fromkeys(pod.state for pod in picture.pending):
        yield Content(), [_chip(p, with_state=False) for p in picture.pending if p.state == why]
        yield Content("  "), plain(why, MUTED)
    if picture.more_pending:
        yield Content(), _more(picture.more_pending)
