"""What the judge says of a task. Cheap to import."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import TYPE_CHECKING

from kubelings.errors import KubelingsError, explain_error
from kubelings.kube.objects import Obj

if TYPE_CHECKING:
    from kubelings.checking.goals import Goal


class Verdict(StrEnum):
    SOLVED = "solved"
    UNSOLVED = "unsolved"
    ERROR = "error"  # The cluster could not be asked. Never a wrong answer.


@dataclass(frozen=True)
class Report:
    exercise: str  # The task's id.
    verdict: Verdict
    goals: tuple[Goal, ...] = ()
    error: str = ""
    hidden: frozenset[str] = frozenset()  # The clues that the mode hides.

    @classmethod
    def of_failure(cls, task_id: str, failure: KubelingsError) -> Report:
        return cls(task_id, Verdict.ERROR, error=str(explain_error(failure)))

    @property
    def meets_every_goal(self) -> bool:
        """True a moment before the verdict is, while the pass has yet to hold."""
        return bool(self.goals) and all(self.goals)

    @property
    def is_holding(self) -> bool:
        return self.meets_every_goal and self.verdict is Verdict.UNSOLVED

    @property
    def is_blind(self) -> bool:
        return "goals" in self.hidden

    @property
    def shown_goals(self) -> list[Goal]:
        """The goals that are counted, unless they are hidden."""
        return [goal for goal in self.goals if not (goal.is_guard or self.is_blind)]

    @property
    def shown_guards(self) -> list[Goal]:
        """The broken guards, then those of the task's own that hold, unless they are hidden."""
        guards = sorted((goal for goal in self.goals if goal.is_guard), key=bool)
        return [
            replace(goal, text=goal.when_unmet or goal.text)
            for goal in guards
            if not (goal.met and (goal.is_general or self.is_blind))
        ]

    def as_json(self) -> Obj:
        shown = () if self.is_blind else self.goals
        goals = [{"text": goal.text, "met": goal.met, "detail": goal.detail} for goal in shown]
        report = {"exercise": self.exercise, "verdict": self.verdict.value, "goals": goals}
        return report | {"error": self.error} if self.error else report
