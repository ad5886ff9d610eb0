"""What a blind exercise hides until it is solved."""

from enum import StrEnum

from kubelings.course.progress import Progress


class Clue(StrEnum):
    GOALS = "goals"
    REASONS = "reasons"  # `why`, and the reasons on the map.
    FAULTS = "faults"  # The injected faults in `gpu status`.


def hidden_clues(progress: Progress, exercise_id: str | None, *, as_json: bool) -> frozenset[Clue]:
    """What is hidden just now. JSON changes only where `--blind` was given."""
    blind = progress.blind
    if not blind or blind.exercise != exercise_id or (as_json and not blind.is_explicit):
        return frozenset()
    return frozenset(clue for clue in Clue if clue not in blind.revealed)
