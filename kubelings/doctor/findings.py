"""What one of the doctor's checks has to say."""

from dataclasses import dataclass
from enum import StrEnum

GIB = 1024**3


class Status(StrEnum):
    OK = "ok"
    WARNING = "warning"  # The course runs, but something may go wrong or be missing.
    FAILED = "failed"
    SKIPPED = "skipped"  # It does not apply here.


@dataclass(frozen=True)
class Finding:
    status: Status
    detail: str
    fix: str = ""


def gibibytes(size: int) -> str:
    return f"{size / GIB:.1f} GiB"
