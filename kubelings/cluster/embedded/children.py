"""Child processes that cannot outlive the supervisor."""

import ctypes
import signal
import subprocess
import sys
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

_PR_SET_PDEATHSIG = 1
_LIBC = ctypes.CDLL(None)
_LOG_LIMIT = 5_000_000


def spawn(
    command: Sequence[str], log: Path, environment: Mapping[str, str]
) -> subprocess.Popen[bytes]:
    """On Linux the child dies with the calling thread, so call this from one that lasts."""
    log.parent.mkdir(exist_ok=True)
    with log.open("ab") as output:
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            env=environment,
            preexec_fn=_die_with_parent if sys.platform == "linux" else None,
        )


def trim_logs(folder: Path) -> None:
    """Children append, so emptying a long log under them is safe."""
    for log in folder.glob("*.log"):
        with suppress(OSError):  # An add-on's log goes when its pod does.
            if log.stat().st_size > _LOG_LIMIT:
                log.write_bytes(b"")


def _die_with_parent() -> None:
    _LIBC.prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
