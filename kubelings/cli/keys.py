"""Single keys for the plain `watch`."""

import os
import signal
import sys
import termios
import threading
import time
import tty
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from kubelings.cli.common import tell
from kubelings.runner.events import Command

_KEYS = {
    "n": Command.NEXT,
    "h": Command.HINT,
    "c": Command.CHECK,
    "s": Command.SOLUTION,
    "r": Command.REPAIR,
    "q": Command.QUIT,
}
KEY_HELP = "Keys: h hint, c check, s solution, l list, x reset, n next, q quit"
_QUIT_PATIENCE_SECONDS = 1


@contextmanager
def reading_keys(send: Callable[[Command], None], show_list: Callable[[], None]) -> Iterator[None]:
    """From a terminal or a pipe. The end of input is not a key."""
    is_ours = os.isatty(0) and _is_in_foreground()
    before = termios.tcgetattr(0) if is_ours else None
    if is_ours:
        tty.setcbreak(0, termios.TCSANOW)
    if is_ours or not os.isatty(0):
        threading.Thread(target=_read, args=(send, show_list), name="keys", daemon=True).start()
    try:
        yield
    finally:
        if before:
            termios.tcsetattr(0, termios.TCSANOW, before)


def _is_in_foreground() -> bool:
    try:
        return os.tcgetpgrp(0) == os.getpgrp()
    except OSError:
        return True  # Not our controlling terminal, so reading it cannot suspend us.


def _typed() -> Iterator[str]:
    try:
        while byte := os.read(0, 1):
            if not byte.isspace():
                yield byte.decode(errors="replace")
    except OSError:
        return


def _read(send: Callable[[Command], None], show_list: Callable[[], None]) -> None:
    keys = _typed()
    for key in keys:
        if key == "x":
            tell("Reset the scene and your files? A backup is kept. [y/N]")
            send(Command.RESET) if next(keys, "").lower() == "y" else tell("Not reset.")
        elif key == "l":
            show_list()
        elif key == "?":
            tell(KEY_HELP)
        elif key in _KEYS:
            send(_KEYS[key])
        if key == "q" and sys.stdin.isatty():
            # The loop may be in the middle of something slow, such as creating the cluster.
            time.sleep(_QUIT_PATIENCE_SECONDS)
            os.kill(os.getpid(), signal.SIGINT)
