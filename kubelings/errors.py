"""The failures that a user is told about. Each names its cause and the next step."""

import errno
from collections.abc import Sequence


class KubelingsError(Exception):
    exit_code = 3

    def __init__(self, cause: str, next_step: str = "") -> None:
        super().__init__(cause)
        self.cause = cause
        self.next_step = next_step

    def __str__(self) -> str:
        return f"{self.cause}\n{self.next_step}".strip()


class BadInput(KubelingsError):
    """The command line, or a file that the user wrote, is wrong."""

    exit_code = 2


class BadFile(BadInput):
    """A file is wrong at a place that can be pointed to."""

    def __init__(self, file: str, line: int | None, problem: str, next_step: str = "") -> None:
        super().__init__(f"{file}:{line}: {problem}" if line else f"{file}: {problem}", next_step)
        self.file = file
        self.line = line
        self.problem = problem


class EnvironmentFailed(KubelingsError):
    """The machine, a download or the cluster let us down."""


class ClusterUnreachable(EnvironmentFailed):
    """The API server gave no answer. Never a wrong answer from the learner."""

    def __init__(self, cause: str, next_step: str = "Run `kubelings cluster up`.") -> None:
        super().__init__(cause, next_step)


def did_you_mean(typed: str, known: Sequence[str]) -> str:
    """A sentence with the nearest names or, if there are few, all of them. May be empty."""
    from difflib import get_close_matches

    typed = typed.casefold()
    near = get_close_matches(typed, known) or [name for name in known if typed and typed in name]
    if near:
        return f"Did you mean {' or '.join(near[:3])}?"
    return f"Choose from: {', '.join(known)}." if 0 < len(known) <= 15 else ""


def explain_os_error(error: OSError) -> EnvironmentFailed:
    advice = {
        errno.ENOSPC: "Free some disk space, then run the command again.",
        errno.EDQUOT: "Free some of your disk quota, then run the command again.",
        errno.EROFS: "Use a folder that can be written to, with --workspace.",
        errno.EACCES: "Check its owner and permissions, or use another folder with --workspace.",
    }
    where = f": {error.filename}" if error.filename else ""
    next_step = advice.get(error.errno or 0, "`kubelings doctor` checks the machine.")
    return EnvironmentFailed(f"{error.strerror or error}{where}", next_step)
