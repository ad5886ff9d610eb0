"""What a check says: named goals, each met or not, with what was seen."""

from collections.abc import Iterable
from dataclasses import dataclass, replace


@dataclass(frozen=True)
class Goal:
    text: str  # The same whatever the cluster's state, so that goals can be compared over time.
    met: bool
    detail: str
    is_guard: bool = False  # Met when the scene is set; failing it suggests `reset`.

    def __bool__(self) -> bool:
        return self.met

    def named(self, text: str) -> "Goal":
        return replace(self, text=text)


def guard(goal: Goal) -> Goal:
    """Mark a goal as protecting the scene rather than as part of the task."""
    return replace(goal, is_guard=True)


def all_of(text: str, *goals: Goal, when_met: str = "") -> Goal:
    """Several conditions as one goal, which shows the first that fails, or else `when_met`."""
    shown = next((goal for goal in goals if not goal.met), goals[0])
    detail = when_met if shown.met and when_met else shown.detail
    return Goal(text, shown.met, detail, all(goal.is_guard for goal in goals))


def listed(words: Iterable[str], conjunction: str = "and", empty: str = "none") -> str:
    """`a`, `a and b`, `a, b and c`."""
    *most, last = list(words) or [empty]
    return f"{', '.join(most)} {conjunction} {last}" if most else last
