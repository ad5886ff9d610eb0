"""What a workspace keeps about its class: the membership, and reports that wait to be sent.

Each report is a file, so any number of processes can add and send with no lock to wait for.
"""

import secrets
import shutil
import time
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from kubelings.classroom import membership_file
from kubelings.classroom.protocol import (
    MAX_BODY_BYTES,
    MAX_REPORTS,
    Malformed,
    Plan,
    Report,
    number_in,
    text_in,
)
from kubelings.errors import BadInput
from kubelings.storage import CorruptRecord, read_disposable_record, read_record, write_record


@dataclass(frozen=True)
class Membership:
    url: str
    fingerprint: str  # Of the server's certificate, when no authority vouches for it.
    code: str
    name: str
    token: str


class Seat:
    def __init__(self, state: Path) -> None:
        self.state = state
        self._file = membership_file(state)
        self._folder = self._file.parent
        self._outbox = self._folder / "outbox"

    def is_taken(self) -> bool:
        return self._file.exists()

    def membership(self) -> Membership:
        try:
            if (record := read_record(self._file)) is None:
                raise BadInput(
                    "This workspace is in no class.",
                    "Run the `kubelings class join` line that your instructor shows.",
                )
            return Membership(*(text_in(record, name) for name in Membership.__annotations__))
        except (CorruptRecord, Malformed):
            raise CorruptRecord(self._file, "Run `kubelings class leave`, then join.") from None

    def take(self, membership: Membership) -> None:
        write_record(self._file, asdict(membership))

    def vacate(self) -> None:
        self._file.unlink(missing_ok=True)
        shutil.rmtree(self._folder, ignore_errors=True)

    def plan(self) -> Plan:
        with suppress(Malformed):
            return Plan.parse(read_disposable_record(self._folder / "plan.json"))
        return Plan()

    def keep_plan(self, plan: Plan) -> None:
        if plan != self.plan() and self.is_taken():
            write_record(self._folder / "plan.json", asdict(plan))

    def heard(self) -> int:
        """The number of the last announcement that was shown."""
        with suppress(Malformed):
            return int(number_in(read_disposable_record(self._folder / "heard.json"), "number"))
        return 0

    def mark_heard(self, number: int) -> None:
        if self.is_taken():
            write_record(self._folder / "heard.json", {"number": number})

    def queue(self, report: Report) -> None:
        if not self.is_taken():
            return
        # Names give the order, which must hold even if the clock is set back.
        last = max((int(path.name[:20]) for path in self.waiting()[-1:]), default=0)
        name = f"{max(time.time_ns(), last + 1):020}-{secrets.token_hex(2)}.json"
        write_record(self._outbox / name, asdict(report))

    def waiting(self) -> list[Path]:
        return sorted(self._outbox.glob("[0-9]" * 20 + "-*.json"))

    def oldest_reports(self) -> dict[Path, Report]:
        """As many as fit in one request."""
        batch: dict[Path, Report] = {}
        room = MAX_BODY_BYTES - 1024
        for path in self.waiting():
            try:
                if (record := read_record(path)) is None:
                    continue
                report = Report.parse(record)
                room -= path.stat().st_size
            except FileNotFoundError:  # Another process has just sent it.
                continue
            except (CorruptRecord, Malformed):
                with suppress(FileNotFoundError):
                    path.replace(path.with_suffix(".damaged"))
                continue
            if batch and (room < 0 or len(batch) == MAX_REPORTS):
                break
            batch[path] = report
        return batch
