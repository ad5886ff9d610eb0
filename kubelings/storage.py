"""Files that survive a crash or a full disk, and that say which format they are in."""

import fcntl
import json
import logging
import os
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any, ClassVar, TypeVar

import msgspec

from kubelings.errors import EnvironmentFailed

Migration = Callable[[dict[str, Any]], dict[str, Any]]


class Record(msgspec.Struct):
    """The base of a stored JSON file. A field added with a default needs no new version.

    For any other change, append to `MIGRATIONS`: the first turns version 1's fields into
    version 2's, and so on. The current version is one more than their number.
    """

    MIGRATIONS: ClassVar[Sequence[Migration]] = ()


R = TypeVar("R", bound=Record)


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


def read_record(path: Path, migrations: Sequence[Migration] = ()) -> dict[str, Any] | None:
    """Read the stored fields, migrated to the current version. None if there is no such file."""
    try:
        record = json.loads(path.read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        return None
    except (ValueError, RecursionError):
        raise CorruptRecord(path) from None
    version = record.pop("version", None) if isinstance(record, dict) else None
    if not isinstance(version, int) or version < 1:
        raise CorruptRecord(path)
    if version > len(migrations) + 1:
        raise EnvironmentFailed(
            f"{path} was written by a newer kubelings.", "Upgrade kubelings to use it."
        )
    try:
        for migrate in migrations[version - 1 :]:
            record = migrate(record)
    except (LookupError, TypeError, ValueError) as error:
        raise CorruptRecord(path) from error
    return dict(record)


def read_disposable_record(path: Path) -> dict[str, Any] | None:
    """Read state that can be made again: a damaged file counts as a missing one."""
    with _ignoring_damage():
        return read_record(path)
    return None


def read_struct(path: Path, record_type: type[R]) -> R | None:
    """Read a typed record, ignoring fields that it does not know. None if there is no file."""
    fields = read_record(path, record_type.MIGRATIONS)
    return None if fields is None else _convert(path, fields, record_type)


def read_disposable_struct(path: Path, record_type: type[R]) -> R | None:
    """Read a typed record that can be made again: a damaged file counts as a missing one."""
    with _ignoring_damage():
        return read_struct(path, record_type)
    return None


def write_struct(path: Path, record: Record, *, keep_unknown: bool = False) -> None:
    """Write a typed record, unless a newer version is there.

    `keep_unknown` is for a user's data: it carries over the fields that a later release added.
    """
    fields = msgspec.to_builtins(record)
    with _ignoring_damage():
        stored = read_record(path, record.MIGRATIONS)
        if stored and keep_unknown:
            known = msgspec.to_builtins(_convert(path, stored, type(record)))
            _copy_unknown(stored, known, fields)
    write_record(path, fields, len(record.MIGRATIONS) + 1)


def _convert(path: Path, fields: dict[str, Any], record_type: type[R]) -> R:
    try:
        return msgspec.convert(fields, record_type)
    except msgspec.ValidationError as error:
        raise CorruptRecord(path) from error


def _copy_unknown(stored: Any, known: Any, fields: Any) -> None:
    """Copy what is stored but not known into `fields`, in every mapping that is still there."""
    if all(isinstance(each, dict) for each in (stored, known, fields)):
        for key, value in stored.items():
            if key in known:
                _copy_unknown(value, known[key], fields.get(key))
            else:
                fields.setdefault(key, value)


@contextmanager
def _ignoring_damage() -> Iterator[None]:
    try:
        yield
    except CorruptRecord as error:
        logging.getLogger(__name__).warning("%s It is treated as missing.", error.cause)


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
