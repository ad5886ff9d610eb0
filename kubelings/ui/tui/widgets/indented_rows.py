"""Rows of a short lead and words that wrap beside it, as one widget however many rows there are."""

from collections.abc import Iterator, Sequence

from textual.content import Content
from textual.geometry import Size
from textual.widget import Widget

from kubelings.ui.tui.text import lines

# A list in place of the words is a set of chips, each kept whole on its line if it can be.
Row = tuple[Content, Content | list[Content]]


class IndentedRows(Widget):
    _rows: Sequence[Row] = ()
    _drawn: tuple[int, Content] = (-1, Content())

    def on_mount(self) -> None:
        self.auto_links = False

    def show(self, rows: Sequence[Row]) -> None:
        self._rows, self._drawn = rows, (-1, Content())
        self.refresh(layout=True)

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return self._content_at(width).plain.count("\n") + 1

    def render(self) -> Content:
        return self._content_at(self.size.width)

    def _content_at(self, width: int) -> Content:
        if self._drawn[0] != width:
            self._drawn = (
                width,
                lines([line for row in self._rows for line in _wrap_row(row, width)]),
            )
        return self._drawn[1]


def _wrap_row(row: Row, width: int) -> Iterator[Content]:
    lead, words = row
    text_width = max(width - lead.cell_length, 8)
    text = lines(list(_pack_chips(words, text_width))) if isinstance(words, list) else words
    for index, line in enumerate(_break_at_separators(text, text_width).wrap(text_width)):
        yield (Content(" " * lead.cell_length) if index else lead) + line


def _break_at_separators(text: Content, width: int) -> Content:
    """Break a taint or a label that is too long after a slash or a colon, not inside a word."""
    if text.cell_length <= width or " " in text.plain or "\n" in text.plain:
        return text
    cut = max(text.plain.rfind(mark, 0, width) for mark in "/:=") + 1
    return lines([text[:cut], _break_at_separators(text[cut:], width)]) if cut else text


def _pack_chips(chips: list[Content], width: int) -> Iterator[Content]:
    line = Content()
    for chip in chips:
        if line and line.cell_length + 2 + chip.cell_length > width:
            yield line
            line = Content()
        line = Content.assemble(line, "  " if line else "", chip)
    yield line
