"""A real terminal, driven through tmux."""

import shlex
import subprocess
from contextlib import suppress

import psutil
import pytest

from tests.harness import eventually


class Tmux:
    def __init__(self, socket):
        self._command = ["tmux", "-u", "-f", "/dev/null", "-S", socket]

    def __call__(self, *arguments, check=True):
        ran = subprocess.run([*self._command, *arguments], capture_output=True, text=True)
        assert not (check and ran.returncode), ran.stderr
        return ran.stdout

    def run(self, command, columns=160, lines=50):
        script = f'{shlex.join(command)}; echo "ended with $?"; read line'
        self("new-session", "-d", "-x", str(columns), "-y", str(lines), "sh", "-c", script)

    def press(self, *keys):
        self("send-keys", *keys)

    def enter(self, line):
        self("send-keys", "-l", f"{line}\r")

    def shows(self, *phrases):
        with suppress(AssertionError):
            return eventually(lambda: all(map(self.screen().__contains__, phrases)))
        pytest.fail(f"{phrases} are not all in:\n{self.screen()}")

    def screen(self):
        return self("capture-pane", "-p")

    def program(self):
        return psutil.Process(int(self("display", "-p", "#{pane_pid}"))).children()[0]
