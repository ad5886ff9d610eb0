"""Starts child processes that cannot outlive their parent, and keeps their logs short."""

import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache
from pathlib import Path

_MAX_LOG_BYTES = 5_000_000


def spawn(
    command: Sequence[str], log: Path, environment: Mapping[str, str]
) -> subprocess.Popen[bytes]:
    """Start a program that appends to `log`, and is killed when this process ends."""
    log.parent.mkdir(exist_ok=True)
    with log.open("ab") as output:
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            env=environment,
            process_group=_watchdog().pid,
        )


def trim_logs(folder: Path) -> None:
    """Empty each log that has grown too long. Its writer appends, so that is safe."""
    for log in folder.glob("*.log"):
        with suppress(OSError):  # An add-on's log goes when its pod does.
            if log.stat().st_size > _MAX_LOG_BYTES:
                log.write_bytes(b"")


@cache
def _watchdog() -> subprocess.Popen[bytes]:
    """Start a shell that leads a new process group, and kills the group when its stdin closes.

    Only this process holds the other end, which closes however it dies.
    """
    script = "trap '' HUP INT TERM; read -r _; kill -s KILL 0"
    return subprocess.Popen(["/bin/sh", "-c", script], stdin=subprocess.PIPE, process_group=0)
