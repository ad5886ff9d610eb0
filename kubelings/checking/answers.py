"""Judging `answers.yaml`. Letter case, order and the way a list is written do not matter."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from kubelings.checking.goals import Goal

_NOTHING = {"none", "nothing"}
_TRUTH = {"yes": "true", "y": "true", "no": "false", "n": "false"}
_WHOLE_NUMBER = re.compile(r"\+?0*([0-9]+)(\.0+)?")
_KIND_PREFIX = re.compile(r"^(node|pod)s?/")

Expected = str | int | bool | Collection[str | int]


class Answers:
    """What the learner wrote in `answers.yaml`."""

    def __init__(self, written: Mapping[Any, Any]) -> None:
        self._written = {_key(str(key)): value for key, value in written.items()}

    def text(self, key: str) -> str:
        """What the learner wrote, on one line; empty if nothing."""
        value = self._written.get(_key(key))
        if isinstance(value, list):
            return ", ".join(map(str, value)) or "none"
        return "" if value is None else str(value).strip()

    def expect(self, key: str, question: str, right: Expected | None, *also: Expected) -> Goal:
        """The answer is `right`, computed from the cluster; None if the scene no longer shows it.

        `also` holds other honest spellings. The detail never gives the answer away.
        """
        text, written = f"{key}: {question}", self.text(key)
        if right is None:
            return Goal(text, False, "the scene no longer shows this", suggests_reset=True)
        if not written:
            return Goal(text, False, "not answered yet")
        if any(_says(written, each) for each in (right, *also)):
            return Goal(text, True, written)
        return Goal(text, False, f"{written} is not what the cluster shows")


def _says(written: str, right: Expected) -> bool:
    if isinstance(right, str | int):
        return _word(written) == _word(str(right))
    words = {_word(word) for word in re.split(r"[\s,;]+", written) if word}
    return words - {"and"} - _NOTHING == {_word(str(each)) for each in right} and bool(words)


def _word(text: str) -> str:
    word = _KIND_PREFIX.sub("", " ".join(text.casefold().split()))
    if number := _WHOLE_NUMBER.fullmatch(word):
        return number[1]
    return _TRUTH.get(word, word)


def _key(text: str) -> str:
    return re.sub(r"[\s_-]", "", text.casefold())
