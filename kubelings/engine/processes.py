"""Running a command that may never end, never stop printing, or leave children behind."""

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path

from kubelings.checking.probes import CommandResult
from kubelings.engine.cancellation import raise_if_cancelled


def run_limited(
    command: Sequence[str],
    environment: Mapping[str, str],
    seconds: float,
    folder: Path | None = None,
    last_bytes: int = 4_000_000,
) -> CommandResult:
    # Output goes to a file, so that an endless print cannot fill our memory.
    with tempfile.TemporaryFile() as output:
        process = subprocess.Popen(
            command,
            cwd=folder,
            env=environment,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            start_new_session=True,
        )
        try:
            code, ending = _wait(process, seconds), ""
        except subprocess.TimeoutExpired:
            code, ending = 1, f"\n(stopped after {seconds:g} s)"
        finally:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        output.seek(max(output.seek(0, os.SEEK_END) - last_bytes, 0))
        return CommandResult(
            code == 0, (output.read().decode(errors="replace").strip() + ending).strip()
        )


def _wait(process: subprocess.Popen[bytes], seconds: float) -> int:
    deadline = time.monotonic() + seconds
    while time.monotonic() < deadline:
        raise_if_cancelled()
        with suppress(subprocess.TimeoutExpired):
            return process.wait(0.1)
    return process.wait(0)
