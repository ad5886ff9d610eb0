"""The commands in a lesson or hint, and what the comments after them say will happen."""

import re
from dataclasses import dataclass

from kubelings.course.exercise import Exercise
from kubelings.errors import BadFile, did_you_mean

_BLOCK = re.compile(
    r"^```(sh|bash|shell|console)\n(.*?)^```\n((?:\s*<!--.*?-->)*)", re.MULTILINE | re.DOTALL
)
_NOTE = re.compile(r"<!--\s*([\w-]*):?\s*(.*?)\s*-->", re.DOTALL)
_WORDS = ("shows", "lacks", "fails", "solves", "skip")


@dataclass(frozen=True)
class ShownCommand:
    place: str  # Such as `lesson.md:12`.
    script: str
    shows: tuple[str, ...]
    lacks: tuple[str, ...]
    fails: bool
    solves: bool

    def surprise(self, succeeded: bool, output: str) -> str:
        """How the outcome differs from what the text says; empty if it does not."""
        flat = " ".join(output.split())
        if succeeded == self.fails:
            return "it succeeded" if succeeded else "it failed"
        missing = [text for text in self.shows if " ".join(text.split()) not in flat]
        present = [text for text in self.lacks if " ".join(text.split()) in flat]
        if missing or present:
            return f'it did not show "{missing[0]}"' if missing else f'it showed "{present[0]}"'
        return ""


def shown_commands(exercise: Exercise, name: str) -> list[ShownCommand]:
    text, commands = exercise.source(name) + "\n", []
    for block in _BLOCK.finditer(text):
        line = text.count("\n", 0, block.start()) + 1
        notes: dict[str, list[str]] = {}
        for word, argument in _NOTE.findall(block[3]):
            if word not in _WORDS or (word != "solves" and not argument):
                problem = f'"{word}" needs a text' if word in _WORDS else f'unknown note "{word}"'
                advice = "" if word in _WORDS else did_you_mean(word, _WORDS)
                raise BadFile(str(exercise.folder / name), line, problem, advice)
            notes.setdefault(word, []).append(argument)
        if "skip" not in notes:
            shows = (*notes.get("shows", []), *notes.get("fails", []))
            commands.append(
                ShownCommand(
                    f"{name}:{line}",
                    block[2],
                    shows,
                    tuple(notes.get("lacks", [])),
                    fails="fails" in notes,
                    solves="solves" in notes,
                )
            )
    return commands
