"""Making other people's text safe to show."""

import re

_CONTROL_CHARACTERS = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """The text with each control character but tab and newline replaced, so it holds no escape."""
    return _CONTROL_CHARACTERS.sub("?", text.replace("\r\n", "\n"))
