"""Small pieces of text that several screens share."""

from textual.content import Content

from kubelings.text import printable

MUTED = "$quiet"
GOOD = "$success"
BAD = "$error"
CAUTION = "$warning"


def plain(words: str, style: str = "") -> Content:
    """Make content of anyone's text, which is then neither markup nor escape codes."""
    return Content.styled(printable(words.expandtabs(4)), style)


def lines(parts: list[Content]) -> Content:
    return Content("\n").join(parts)


def bar(done: int, total: int, width: int) -> Content:
    """Draw a progress bar: full only when all is done, and empty only when nothing is."""
    filled = width if done >= total > 0 else min(max(done * width // (total or 1), 1), width - 1)
    filled = filled if done else 0
    return Content.assemble(("━" * filled, GOOD), ("─" * (width - filled), "$rule"))


def justify(left: Content, right: Content, width: int) -> Content:
    """Join into one line with `right` at its far end, cutting `left` short if need be."""
    left_width = max(width - right.cell_length, 1)
    return left.truncate(left_width - 1, ellipsis=True, pad=True) + " " + right
