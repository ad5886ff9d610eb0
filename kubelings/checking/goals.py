"""What a check says: named goals, each met or not, with what was seen."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from kubelings.kube.objects import Obj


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


class Verdict(StrEnum):
    SOLVED = "solved"
    UNSOLVED = "unsolved"
    ERROR = "error"  # The cluster could not be asked. Never a wrong answer.


@dataclass(frozen=True)
class Report:
    exercise: str
    verdict: Verdict
    goals: tuple[Goal, ...] = ()
    error: str = ""

    @property
    def meets_every_goal(self) -> bool:
        """True a moment before the verdict is, while the pass has yet to hold."""
        return bool(self.goals) and all(self.goals)

    @property
    def is_holding(self) -> bool:
        return self.meets_every_goal and self.verdict is Verdict.UNSOLVED

    def as_json(self) -> Obj:
        goals = [{"text": goal.text, "met": goal.met, "detail": goal.detail} for goal in self.goals]
        report = {"exercise": self.exercise, "verdict": self.verdict.value, "goals": goals}
        return report | {"error": self.error} if self.error else report
