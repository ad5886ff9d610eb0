"""What the judge says of a task. Cheap to import."""

from __future__ import annotations

from dataclasses import dataclass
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

    def as_json(self) -> Obj:
        goals = [{"text": goal.text, "met": goal.met, "detail": goal.detail} for goal in self.goals]
        report = {"exercise": self.exercise, "verdict": self.verdict.value, "goals": goals}
        return report | {"error": self.error} if self.error else report
