"""Files that survive a crash or a full disk, and that say which format they are in."""

import fcntl
import json
import os
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from kubelings.errors import EnvironmentFailed


class CorruptRecord(EnvironmentFailed):
    def __init__(self, path: Path, next_step: str = "Move it away and try again.") -> None:
        super().__init__(f"{path} is damaged.", next_step)


def write_atomically(path: Path, content: str | bytes, mode: int = 0o600) -> None:
    """Readers see the old content or the new, whatever happens midway."""
    path.parent.mkdir(parents=True, exist_ok=True)
    descriptor, name = tempfile.mkstemp(dir=path.parent, prefix=f".{path.name}.")
    draft = Path(name)
    try:
        with os.fdopen(descriptor, "wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.chmod(mode)
        draft.replace(path)
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
    finally:
        draft.unlink(missing_ok=True)


def write_record(path: Path, record: dict[str, Any], version: int = 1) -> None:
    write_atomically(path, json.dumps({"version": version, **record}, indent=1) + "\n")


def read_record(path: Path, version: int = 1) -> dict[str, Any] | None:
    """The stored fields, or None if there is no such file."""
    try:
        record = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except ValueError:
        raise CorruptRecord(path) from None
    if not isinstance(record, dict) or not isinstance(record.get("version"), int):
        raise CorruptRecord(path)
    if record.pop("version") > version:
        raise EnvironmentFailed(
            f"{path} was written by a newer kubelings.", "Upgrade kubelings to use it."
        )
    return record


def read_disposable_record(path: Path, version: int = 1) -> dict[str, Any] | None:
    """For state that can be made again: a damaged file counts as a missing one."""
    try:
        return read_record(path, version)
    except CorruptRecord:
        return None


@contextmanager
def locked(path: Path, on_wait: Callable[[], None] = lambda: None) -> Iterator[None]:
    """Hold a lock between processes. The system drops it if its holder dies."""
    with path.open("a") as file:
        try:
            fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except BlockingIOError:
            on_wait()
            fcntl.flock(file, fcntl.LOCK_EX)
        yield
