"""A queue of names that holds each once, and retries failures with back-off."""

import threading
import time
from collections.abc import Callable

from kubelings.addons.pod.client import PodClientError
from kubelings.addons.pod.process import log

_FIRST_RETRY_SECONDS = 0.05
_MAX_RETRY_SECONDS = 5.0


class WorkQueue:
    def __init__(self, subject: str) -> None:
        self._subject = subject
        self._due: dict[str, float] = {}
        self._delays: dict[str, float] = {}
        self._changed = threading.Condition()

    def add(self, name: str, after: float = 0) -> None:
        due = time.monotonic() + after
        with self._changed:
            self._due[name] = min(due, self._due.get(name, due))
            self._changed.notify()

    def serve(self, handle: Callable[[str], None]) -> None:
        """Never returns."""
        while True:
            name = self._take()
            try:
                handle(name)
                self._delays.pop(name, None)
            except PodClientError as error:
                if name not in self._delays:
                    log(f"{self._subject} {name}: {error}; will retry")
                delay = self._delays.get(name, _FIRST_RETRY_SECONDS)
                self._delays[name] = min(delay * 2, _MAX_RETRY_SECONDS)
                self.add(name, delay)

    def _take(self) -> str:
        with self._changed:
            while True:
                self._changed.wait_for(lambda: self._due)
                name = min(self._due, key=self._due.__getitem__)
                if (early := self._due[name] - time.monotonic()) <= 0:
                    del self._due[name]
                    return name
                self._changed.wait(early)
