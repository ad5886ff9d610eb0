"""What the learner has done, by exercise id. It lives in the workspace, not in the cluster."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from kubelings.kube.objects import timestamp
from kubelings.storage import CorruptRecord, locked, read_record, write_record

# A longer silence is taken for a break, and only this much of it counts as time spent.
_LONGEST_PAUSE_SECONDS = 600


@dataclass
class Attempt:
    solved_at: str | None = None
    hints: int = 0
    solution_seen: bool = False
    seconds: float = 0

    @property
    def done(self) -> bool:
        return self.solved_at is not None


@dataclass
class Progress:
    current: str | None = None
    last_active: float = 0
    exercises: dict[str, Attempt] = field(default_factory=dict)

    def of(self, exercise_id: str) -> Attempt:
        return self.exercises.get(exercise_id) or Attempt()

    def at(self, exercise_id: str) -> Attempt:
        """The attempt, to be changed."""
        return self.exercises.setdefault(exercise_id, Attempt())

    def record_pass(self, exercise_id: str) -> None:
        attempt = self.at(exercise_id)
        attempt.solved_at = attempt.solved_at or timestamp()

    def count_time(self) -> None:
        now = time.time()
        if self.current and not self.of(self.current).done:
            pause = min(max(now - self.last_active, 0), _LONGEST_PAUSE_SECONDS)
            self.at(self.current).seconds = round(self.of(self.current).seconds + pause, 1)
        self.last_active = round(now, 1)


class ProgressStore:
    """Kept twice, so that one damaged file loses nothing."""

    def __init__(self, folder: Path) -> None:
        self._copies = (folder / "progress.json", folder / "progress.copy.json")
        self._lock = folder / "progress.lock"

    def read(self) -> Progress:
        damaged = []
        for path in self._copies:
            try:
                if progress := _read(path):
                    break
            except CorruptRecord:
                damaged.append(path)
        else:
            progress = None
        if damaged and not progress:
            raise CorruptRecord(damaged[0], "Mend it, or move it away to start with no progress.")
        for path in damaged:
            with suppress(OSError):
                kept = path.replace(path.with_name(f"{path.name}.damaged-{time.time_ns()}"))
                print(
                    f"{path} was damaged, so its copy is used. It is now {kept}.", file=sys.stderr
                )
        return progress or Progress()

    @contextmanager
    def changing(self) -> Iterator[Progress]:
        with locked(self._lock):
            progress = self.read()
            progress.count_time()
            yield progress
            for path in self._copies:
                write_record(path, asdict(progress))


def _read(path: Path) -> Progress | None:
    if (record := read_record(path)) is None:
        return None
    try:
        attempts = {key: Attempt(**value) for key, value in record["exercises"].items()}
        progress = Progress(record["current"], record["last_active"], attempts)
        # Arithmetic shows up a number that is not one.
        sum(each.hints + each.seconds + progress.last_active for each in attempts.values())
    except (KeyError, TypeError, AttributeError):
        raise CorruptRecord(path) from None
    return progress
