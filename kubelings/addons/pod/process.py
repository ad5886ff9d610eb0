"""What every add-on program shares: its log, its settings, its threads and its end."""

import logging
import os
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Mapping
from importlib import import_module
from typing import TypeVar

from kubelings.addons.pod.programs import LOCAL_PORTS
from kubelings.kube.objects import timestamp

T = TypeVar("T")

_TIME = "%Y-%m-%dT%H:%M:%SZ"
_UNITS = {"ns": 1e-9, "us": 1e-6, "µs": 1e-6, "ms": 1e-3, "s": 1.0, "m": 60.0, "h": 3600.0}
_DURATION_PART = rf"(\d+(?:\.\d*)?|\.\d+)({'|'.join(_UNITS)})"
_MAX_SECONDS = 2**63 / 1e9


class BadSetting(Exception):
    """The container's environment does not let the program start."""


def log(message: str) -> None:
    os.write(1, f"{timestamp()} {message}\n".encode(errors="replace"))


class StateLog:
    """Logs a state when it changes, so that a lasting one does not flood the log."""

    def __init__(self) -> None:
        self._last = ""

    def log(self, message: str) -> None:
        if message and message != self._last:
            log(message)
        self._last = message


def required_env(name: str) -> str:
    if not (value := os.environ.get(name, "")):
        raise BadSetting(f"{name} is not set")
    return value


def env_choice(name: str, choices: Mapping[str, T]) -> T:
    if (value := required_env(name)) not in choices:
        raise BadSetting(f"{name} is {value!r}, not one of {', '.join(choices)}")
    return choices[value]


def parse_duration(duration: str, default: float) -> float:
    """Read a Go duration such as `1m30s`. A bad or non-positive one gives the default."""
    if not re.fullmatch(rf"\+?(?:{_DURATION_PART})+", duration):
        return default
    parts = re.findall(_DURATION_PART, duration)
    total = sum(float(number) * _UNITS[unit] for number, unit in parts)
    return total if 0 < total < _MAX_SECONDS else default


def in_background(work: Callable[[], object]) -> None:
    threading.Thread(target=work, daemon=True).start()


def run(modules: Mapping[str, str]) -> None:
    """Call `main()` in the module of the program that the command line names."""
    if len(sys.argv) != 2 or sys.argv[1] not in modules:
        sys.exit(f"Name one program: {', '.join(modules)}.")
    _prepare_process()
    try:
        import_module(modules[sys.argv[1]]).main()
    except BadSetting as problem:
        log(f"cannot start: {problem}")
        sys.exit(1)


def _prepare_process() -> None:
    """Set up logging, and exiting at any instant, which is safe since state is in the cluster."""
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
    """Exit, since a program that has lost a thread is better restarted than left half alive."""
    sys.excepthook(failure.exc_type, failure.exc_value or Exception(), failure.exc_traceback)
    os._exit(1)


def _end_with_parent() -> None:
    # The parent holds the other end of this pipe, which closes however the parent dies.
    while os.read(0, 1):
        pass
    os._exit(0)
