"""Workshops: the class server, its board, and the learner's link to it."""

from pathlib import Path


def membership_file(state: Path) -> Path:
    return state / "class" / "membership.json"
