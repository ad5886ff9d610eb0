"""The result of checking one thing about the machine, for `doctor` or before making a cluster."""

from dataclasses import dataclass
from enum import StrEnum

GIB = 1024**3
MIN_DESCRIPTORS = 200  # With fewer, watches and the control plane fail in ways that mislead.


class PreflightStatus(StrEnum):
    OK = "ok"
    WARNING = "warning"  # The course runs, but something may go wrong or be missing.
    FAILED = "failed"
    SKIPPED = "skipped"  # It does not apply here.


OK, WARNING, FAILED, SKIPPED = PreflightStatus


@dataclass(frozen=True)
class PreflightResult:
    status: PreflightStatus
    detail: str
    fix: str = ""


def gibibytes(size: int) -> str:
    return f"{size / GIB:.1f} GiB"
