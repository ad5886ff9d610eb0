"""Noticing that files have changed.

File events only wake the watcher early. Whether anything changed is decided by looking, and it
looks regularly too, since on network and WSL mounts events fail without saying so.
"""

import threading
import time
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path

from watchdog import events
from watchdog.observers import Observer

_POLL_SECONDS = 0.3
_SETTLE_SECONDS = 0.03  # An editor may truncate, write and rename in separate steps.
_WRITES: list[type[events.FileSystemEvent]] = [
    events.FileModifiedEvent,
    events.FileCreatedEvent,
    events.FileMovedEvent,
]


class FileWatch(events.FileSystemEventHandler):
    def __init__(self, paths: Sequence[Path], on_change: Callable[[], None]) -> None:
        self._paths = paths
        self._on_change = on_change
        self._woken = threading.Event()
        self._is_stopped = False
        self._seen = self._look()
        threading.Thread(target=self._run, name="files", daemon=True).start()

    def stop(self) -> None:
        self._is_stopped = True
        self._woken.set()

    def on_any_event(self, event: events.FileSystemEvent) -> None:
        self._woken.set()

    def _run(self) -> None:
        observer = Observer()
        observer.start()
        for folder in {path.parent for path in self._paths}:
            with suppress(OSError):  # Such as running out of inotify watches.
                observer.schedule(self, str(folder), event_filter=_WRITES)
        try:
            while not self._is_stopped:
                self._woken.wait(_POLL_SECONDS)
                self._woken.clear()
                if self._look() != self._seen and not self._is_stopped:
                    self._settle()
                    self._on_change()
        finally:
            observer.stop()

    def _settle(self) -> None:
        while (now := self._look()) != self._seen:
            self._seen = now
            time.sleep(_SETTLE_SECONDS)

    def _look(self) -> list[tuple[int, ...]]:
        return [_signature(path) for path in self._paths]


def _signature(path: Path) -> tuple[int, ...]:
    try:
        status = path.stat()
    except OSError:
        return ()
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns
