"""What the learner has done, by exercise id. It lives in the workspace, not in the cluster."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from msgspec import Struct

from kubelings.kube.objects import timestamp
from kubelings.storage import (
    CorruptRecord,
    Record,
    locked,
    read_struct,
    write_atomically,
    write_struct,
)

# A longer silence is taken for a break, and only this much of it counts as time spent.
_MAX_PAUSE_SECONDS = 600


class Attempt(Struct):
    solved_at: str | None = None
    hints: int = 0
    solution_seen: bool = False
    seconds: float = 0
    reveals: int = 0  # How many of `hints` revealed a blind exercise's clue, and not a hint's text.

    @property
    def hints_read(self) -> int:
        return self.hints - self.reveals

    @property
    def done(self) -> bool:
        return self.solved_at is not None


class Blind(Struct):
    """The current exercise, while it is played blind."""

    exercise: str
    is_explicit: bool  # Asked for with --blind, and not just because it is an incident.
    revealed: list[str] = []


class Progress(Record):
    current: str | None
    last_active: float
    exercises: dict[str, Attempt]
    blind: Blind | None = None
    opens_incidents_blind: bool = True

    def of(self, exercise_id: str) -> Attempt:
        return self.exercises.get(exercise_id) or Attempt()

    def at(self, exercise_id: str) -> Attempt:
        """Get the attempt in order to change it, adding it if it is new."""
        return self.exercises.setdefault(exercise_id, Attempt())

    def record_pass(self, exercise_id: str) -> None:
        attempt = self.at(exercise_id)
        attempt.solved_at = attempt.solved_at or timestamp()

    def count_time(self) -> None:
        now = time.time()
        if self.current and not self.of(self.current).done:
            pause = min(max(now - self.last_active, 0), _MAX_PAUSE_SECONDS)
            self.at(self.current).seconds = round(self.of(self.current).seconds + pause, 1)
        self.last_active = round(now, 1)


class ProgressStore:
    """Stores the progress twice, so that one damaged file loses nothing."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "progress.json"
        self._copies = (self.path, folder / "progress.copy.json")
        self._lock = folder / "progress.lock"

    def read(self) -> Progress:
        damaged = []
        for path in self._copies:
            try:
                if progress := read_struct(path, Progress):
                    break
            except CorruptRecord:
                damaged.append(path)
        else:
            progress = None
        if damaged and not progress:
            raise CorruptRecord(damaged[0], "Fix it, or move it away to start with no progress.")
        for path in damaged:
            with suppress(OSError):
                kept = path.replace(path.with_name(f"{path.name}.damaged-{time.time_ns()}"))
                print(
                    f"{path} was damaged, so its copy is used. It is now {kept}.", file=sys.stderr
                )
        return progress or Progress(current=None, last_active=0, exercises={})

    @contextmanager
    def changing(self) -> Iterator[Progress]:
        with locked(self._lock):
            progress = self.read()
            progress.count_time()
            yield progress
            # The file that was read is rewritten first, since it holds any unknown fields.
            first, second = sorted(self._copies, key=lambda path: not path.exists())
            write_struct(first, progress, keep_unknown=True)
            write_atomically(second, first.read_bytes())
