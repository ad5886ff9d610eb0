"""A chapter or an exercise as one line, for the progress list and the finishing screen."""

from textual.content import Content

from kubelings.ui.tui.tally import Entry, Tally
from kubelings.ui.tui.text import CAUTION, GOOD, MUTED, bar, counted, duration, plain, spread

CHAPTER_ROW_WIDTH = 38
_WIDTH_FOR_IDS = 100


def chapter_row(name: str, chapter: Tally, width: int = CHAPTER_ROW_WIDTH) -> Content:
    return spread(plain(name), _score(chapter), width)


def chapter_heading(name: str, chapter: Tally, width: int) -> Content:
    return spread(plain(name, "bold $primary"), _score(chapter), width)


def exercise_row(entry: Entry, width: int, id_width: int, *, is_current: bool) -> Content:
    attempt, exercise = entry.attempt, entry.exercise
    left = Content.assemble(
        ("▸ " if is_current else "  ", "bold $primary"),
        ("✓ ", GOOD) if attempt.done else ("· ", MUTED),
        plain(f"{exercise.id:{id_width}}  ", MUTED) if width >= _WIDTH_FOR_IDS else "",
        plain(exercise.title),
    )
    spent = [
        "solution seen" if attempt.solution_seen else "",
        counted(attempt.hints, "hint") if attempt.hints else "",
        duration(attempt.seconds) if attempt.seconds >= 1 else "",
    ]
    right = plain(" · ".join(filter(None, spent)), MUTED)
    return spread(left, right + plain("" if entry.is_offered else " needs kind", CAUTION), width)


def _score(chapter: Tally) -> Content:
    return bar(chapter.done, chapter.total, 14) + plain(f"{chapter.done}/{chapter.total}".rjust(6))
