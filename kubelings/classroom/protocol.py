"""All that passes between a learner and the class server. Neither side trusts the other."""

import re
import secrets
import time
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any, Self

from kubelings.classroom.text import is_visible, one_line

API = "/api/v1"
MAX_BODY_BYTES = 64 * 1024
MAX_REPORTS = 100  # In one request.
MAX_GOALS = 30
LONGEST_GOAL = 200
LONGEST_NAME = 60
LONGEST_NOTE = 300
LONGEST_TITLE = 120
SYNC_SECONDS = 2.0
_ID = re.compile(r"[A-Za-z0-9][A-Za-z0-9_.-]{0,99}")
_YEAR = 366 * 24 * 3600


class Malformed(ValueError):
    """What the other side sent does not follow the protocol."""


class Kind(StrEnum):
    OPENED = "opened"
    UNSOLVED = "unsolved"
    PASSED = "passed"
    TROUBLE = "trouble"  # The learner's cluster does not answer.
    HINT = "hint"
    SOLUTION = "solution"
    HAND_UP = "hand-up"
    HAND_DOWN = "hand-down"


@dataclass(frozen=True)
class Report:
    kind: Kind
    exercise: str = ""
    unmet: tuple[str, ...] = ()  # Goals' texts only: a detail may quote the learner's files.
    hints: int = 0
    solution_seen: bool = False
    seconds: float = 0
    note: str = ""
    at: float = field(default_factory=time.time)
    # The server applies an id once, however often it is sent.
    id: str = field(default_factory=lambda: secrets.token_hex(12))

    @classmethod
    def parse(cls, sent: Any, clock_offset: float = 0) -> Self:
        try:
            kind = Kind(text_in(sent, "kind"))
        except ValueError:
            raise Malformed("kind is not one that is known") from None
        is_about_hand = kind in (Kind.HAND_UP, Kind.HAND_DOWN)
        return cls(
            kind,
            "" if is_about_hand else identifier(sent.get("exercise")),
            tuple(one_line(text, LONGEST_GOAL) for text in list_in(sent, "unmet", str, MAX_GOALS)),
            int(number_in(sent, "hints", 100)),
            sent.get("solution_seen") is True,
            number_in(sent, "seconds", _YEAR),
            one_line(text_in(sent, "note"), LONGEST_NOTE),
            number_in(sent, "at") + clock_offset,
            identifier(sent.get("id")),
        )


@dataclass(frozen=True)
class Announcement:
    """Either a message or the id of an exercise. Never anything to run."""

    number: int
    message: str = ""
    exercise: str = ""

    @classmethod
    def parse(cls, sent: Any) -> Self:
        exercise = text_in(sent, "exercise")
        return cls(
            int(number_in(sent, "number")),
            one_line(text_in(sent, "message"), LONGEST_NOTE),
            exercise and identifier(exercise),
        )


@dataclass(frozen=True)
class Plan:
    title: str = "Kubernetes workshop"
    exercises: tuple[str, ...] = ()

    @classmethod
    def parse(cls, sent: Any) -> Self:
        return cls(
            one_line(text_in(sent, "title"), LONGEST_TITLE),
            tuple(map(identifier, list_in(sent, "exercises", str, 1000))),
        )


def learner_name(typed: str) -> str:
    name = one_line(typed, LONGEST_NAME + 1)
    if not is_visible(name) or len(name) > LONGEST_NAME:
        raise Malformed(f"a name needs 1 to {LONGEST_NAME} characters that can be seen")
    return name


def plain_code(typed: str) -> str:
    """A join code, whatever its letter case, spaces and dashes."""
    return "".join(filter(str.isalnum, typed)).upper()


def identifier(value: Any) -> str:
    if not isinstance(value, str) or not _ID.fullmatch(value):
        raise Malformed("an id holds letters, digits, dots and dashes")
    return value


def text_in(sent: Any, name: str) -> str:
    if not isinstance(value := _field(sent, name, ""), str):
        raise Malformed(f"{name} must be text")
    return value


def number_in(sent: Any, name: str, most: float = 1e12) -> float:
    value = _field(sent, name, 0)
    if type(value) not in (int, float) or not 0 <= value <= most:
        raise Malformed(f"{name} must be a number from 0 to {most:g}")
    return float(value)


def list_in(sent: Any, name: str, of: type, most: int) -> list[Any]:
    values = _field(sent, name, [])
    if not isinstance(values, list) or len(values) > most:
        raise Malformed(f"{name} must be a list of at most {most}")
    if not all(isinstance(value, of) for value in values):
        raise Malformed(f"{name} holds something of the wrong type")
    return values


def _field(sent: Any, name: str, default: Any) -> Any:
    if not isinstance(sent, dict):
        raise Malformed("a JSON object is needed")
    return sent.get(name, default)
