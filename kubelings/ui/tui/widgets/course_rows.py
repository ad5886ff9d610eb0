"""A chapter or an exercise as one line, for the progress list and the finishing screen."""

from textual.content import Content

from kubelings.text import counted, duration
from kubelings.ui.tui.progress_summary import ExerciseProgress, ProgressSummary
from kubelings.ui.tui.text import CAUTION, GOOD, MUTED, bar, justify, plain

CHAPTER_ROW_WIDTH = 38
_WIDTH_FOR_IDS = 100


def chapter_row(name: str, chapter: ProgressSummary, width: int = CHAPTER_ROW_WIDTH) -> Content:
    return justify(plain(name), _score(chapter), width)


def chapter_heading(name: str, chapter: ProgressSummary, width: int) -> Content:
    return justify(plain(name, "bold $primary"), _score(chapter), width)


def exercise_row(
    entry: ExerciseProgress, width: int, id_width: int, *, is_current: bool
) -> Content:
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
    return justify(left, right + plain("" if entry.is_offered else " needs kind", CAUTION), width)


def _score(chapter: ProgressSummary) -> Content:
    return bar(chapter.done, chapter.total, 14) + plain(f"{chapter.done}/{chapter.total}".rjust(6))
