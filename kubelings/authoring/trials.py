"""An exercise's wrong answers and other right ones, from its file under tests/exercises/."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from kubelings.course.exercise import Exercise
from kubelings.course.yaml_files import Document, read_documents
from kubelings.errors import BadFile, did_you_mean

_SHAPES: dict[str, tuple[Any, str]] = {
    "name": (str, "text"),
    "from_solution": (bool, "true or false"),
    "replace": (dict, "a mapping from file to {old: new}"),
    "write": (dict, "a mapping from file to its content"),
    "run": (str, "a shell script"),
    "then": (str, "a shell script"),
    "fails": (str, "part of a goal's text"),
    "observe": (int | float, "a number of seconds"),
    "kind_only": (bool, "true or false"),
}


@dataclass(frozen=True)
class Trial:
    """One attempt. Its parts happen in this order, and files are saved between run and then."""

    name: str
    from_solution: bool = False  # Start from the solved files.
    replace: dict[str, dict[str, str]] = field(default_factory=dict)
    write: dict[str, str] = field(default_factory=dict)
    run: str = ""
    then: str = ""
    fails: str = ""  # The goal that must stop a wrong answer. Empty for a right one.
    observe: float = 0  # How long a wrong answer is watched, if a slow pass is conceivable.
    kind_only: bool = False


def read_trials(exercise: Exercise) -> list[Trial]:
    documents = read_documents(exercise.trials_file)
    if len(documents) != 1 or not isinstance(documents[0].value, dict):
        raise BadFile(str(exercise.trials_file), 1, "must be one mapping, with wrong and right")
    return list(_trials(documents[0]))


def _trials(document: Document) -> Iterator[Trial]:
    for side, entries in document.value.items():
        if side not in ("wrong", "right") or not isinstance(entries, list):
            raise document.error([side], "the keys are wrong and right, and each holds a list")
        for index, entry in enumerate(entries):
            if not isinstance(entry, dict) or "name" not in entry:
                raise document.error([side, index], "each attempt is a mapping with a name")
            for key, value in entry.items():
                if key not in _SHAPES:
                    advice = did_you_mean(str(key), list(_SHAPES))
                    raise document.error([side, index, key], f'unknown field "{key}"', advice)
                if not isinstance(value, _SHAPES[key][0]):
                    raise document.error([side, index, key], f"{key} must be {_SHAPES[key][1]}")
            if bool(entry.get("fails")) != (side == "wrong"):
                raise document.error([side, index], "wrong answers have `fails`; right ones do not")
            yield Trial(**entry)
