"""An exercise's wrong answers and other right ones, from its file under tests/exercises/."""

from typing import Annotated

from msgspec import Meta, field

from kubelings.course.exercise import Exercise
from kubelings.course.schema import Schema, convert, read_document


class Trial(Schema, frozen=True):
    """One attempt. Its parts happen in this order, and files are saved between run and then."""

    name: str
    from_solution: Annotated[bool, Meta(description="Start from the solved files.")] = False
    replace: dict[str, dict[str, str]] = field(default_factory=dict)
    write: dict[str, str] = field(default_factory=dict)
    run: str = ""
    then: str = ""
    fails: Annotated[str, Meta(description="Part of the goal that stops a wrong answer.")] = ""
    observe: Annotated[float, Meta(description="Seconds to watch it for a slow pass.")] = 0
    kind_only: bool = False


class Trials(Schema, frozen=True):
    """An exercise's file under tests/exercises/."""

    wrong: tuple[Trial, ...] = ()
    right: tuple[Trial, ...] = ()


def read_trials(exercise: Exercise) -> list[Trial]:
    document = read_document(exercise.trials_file)
    trials = convert(document, Trials)
    for side, entries in (("wrong", trials.wrong), ("right", trials.right)):
        for index, trial in enumerate(entries):
            if bool(trial.fails) != (side == "wrong"):
                raise document.error([side, index], "wrong answers have `fails`; right ones do not")
    return [*trials.wrong, *trials.right]
