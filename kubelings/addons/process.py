"""What every add-on program shares: its log, its settings, its threads and its end."""

import logging
import os
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Mapping
from typing import TypeVar

from kubelings.addons.programs import LOCAL_PORTS

T = TypeVar("T")

_TIME = "%Y-%m-%dT%H:%M:%SZ"
_UNITS = {"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "ms": 1e-3, "s": 1.0, "m": 60.0, "h": 3600.0}
_DURATION_PART = rf"(\d+(?:\.\d*)?|\.\d+)({'|'.join(_UNITS)})"
_LONGEST_SECONDS = 2**63 / 1e9


class BadSetting(Exception):
    """The container's environment does not let the program start."""


def timestamp() -> str:
    return time.strftime(_TIME, time.gmtime())


def log(message: str) -> None:
    os.write(1, f"{timestamp()} {message}\n".encode(errors="replace"))


class Changes:
    """Logs a state when it changes, so that a lasting one does not flood the log."""

    def __init__(self) -> None:
        self._last = ""

    def log(self, message: str) -> None:
        if message and message != self._last:
            log(message)
        self._last = message


def required(name: str) -> str:
    if not (value := os.environ.get(name, "")):
        raise BadSetting(f"{name} is not set")
    return value


def chosen(name: str, choices: Mapping[str, T]) -> T:
    if (value := required(name)) not in choices:
        raise BadSetting(f"{name} is {value!r}, not one of {', '.join(choices)}")
    return choices[value]


def seconds(duration: str, default: float) -> float:
    """A Go duration such as `1m30s`. A bad or non-positive one gives the default."""
    if not re.fullmatch(rf"\+?(?:{_DURATION_PART})+", duration):
        return default
    parts = re.findall(_DURATION_PART, duration)
    total = sum(float(number) * _UNITS[unit] for number, unit in parts)
    return total if 0 < total < _LONGEST_SECONDS else default


def in_background(work: Callable[[], object]) -> None:
    threading.Thread(target=work, daemon=True).start()


def prepare() -> None:
    """The programs keep their state in the cluster, so they can stop at any instant."""
    for number in (signal.SIGTERM, signal.SIGINT):
        signal.signal(number, lambda *_: os._exit(0))
    threading.excepthook = _crash
    logging.Formatter.converter = time.gmtime
    logging.basicConfig(
        stream=sys.stdout, level=logging.INFO, format="%(asctime)s %(message)s", datefmt=_TIME
    )
    if LOCAL_PORTS in os.environ:
        in_background(_end_with_parent)


def _crash(failure: threading.ExceptHookArgs) -> None:
    """A program that has lost a thread is better restarted than left half alive."""
    sys.excepthook(failure.exc_type, failure.exc_value or Exception(), failure.exc_traceback)
    os._exit(1)


def _end_with_parent() -> None:
    # The parent holds the other end of this pipe, which closes however the parent dies.
    while os.read(0, 1):
        pass
    os._exit(0)
