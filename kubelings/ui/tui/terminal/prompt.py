"""Knowing when a shell waits at an empty prompt, where a command can safely be typed for it."""

import re

from kubelings.ui.tui.terminal.emulator import Emulator

# What the shell's prompt hook gives as the terminal's icon name.
_ANNOUNCEMENT = re.compile(r"kubelings-prompt (\d{1,9})")
_ENTER, _INTERRUPT, _ESCAPE = "\r", "\x03", "\x1b"


class Prompt:
    """Tracks the main prompt, which the shell announces. A line that looks as new is empty."""

    def __init__(self, emulator: Emulator) -> None:
        self._emulator = emulator
        emulator.on_icon_name = self._announced
        self.shell_pid: int | None = None  # Known only while the shell is at its main prompt.
        self._is_typed_on = False
        self._is_echo_due = False
        self._empty_look: tuple[int, str] | None = None

    @property
    def is_empty(self) -> bool:
        return not self._is_typed_on or (not self._is_echo_due and self._look() == self._empty_look)

    def typed(self, text: str) -> None:
        if self.shell_pid and not self._is_typed_on and self._emulator.cursor.x:
            self._empty_look = self._look()
        if text == _ESCAPE:  # In vi's command mode, a line looks empty but takes no text.
            self._empty_look = None
        if _ENTER in text:
            self.shell_pid = None
        self._is_typed_on = not text.endswith((_ENTER, _INTERRUPT))
        self._is_echo_due = True

    def echoed(self) -> None:
        self._is_echo_due = False

    def _announced(self, name: str) -> None:
        if found := _ANNOUNCEMENT.fullmatch(name):
            self.shell_pid = int(found[1])

    def _look(self) -> tuple[int, str]:
        cursor = self._emulator.cursor
        return cursor.x, self._emulator.text(cursor.y)
