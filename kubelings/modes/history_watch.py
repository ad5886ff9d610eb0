"""Noticing that the learner has done something, whether or not its kind is being watched."""

import threading
from collections.abc import Callable

from kubelings.checking.history import History
from kubelings.engine.judge import HISTORY_POLL_SECONDS


class HistoryWatch:
    def __init__(self, read: Callable[[], History], on_change: Callable[[], None]) -> None:
        self._stopped = threading.Event()
        threading.Thread(target=self._run, args=(read, on_change), daemon=True).start()

    def stop(self) -> None:
        self._stopped.set()

    def _run(self, read: Callable[[], History], on_change: Callable[[], None]) -> None:
        seen: object = ()
        while not self._stopped.wait(HISTORY_POLL_SECONDS):
            if (latest := read().actions[-1:]) != seen:
                seen = latest
                on_change()
