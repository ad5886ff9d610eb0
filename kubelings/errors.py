"""The failures that a user is told about. Each names its cause and the next step."""

import errno
from collections.abc import Sequence
from pathlib import Path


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


def explain_error(error: Exception) -> KubelingsError:
    """Any failure, as its cause and the next step."""
    cause: BaseException | None = error
    while cause:  # Libraries report this one as a failure of whatever they were doing.
        if isinstance(cause, OSError) and cause.errno in (errno.EMFILE, errno.ENFILE):
            return too_few_descriptors()
        cause = cause.__cause__ or cause.__context__
    if isinstance(error, KubelingsError):
        return error
    if isinstance(error, OSError):
        return explain_os_error(error)
    if isinstance(error, RuntimeError) and "home directory" in str(error):  # From pathlib.
        return EnvironmentFailed(
            "This user has no home folder.",
            "Set HOME, or name folders with --workspace and KUBELINGS_CACHE_DIR.",
        )
    return EnvironmentFailed(
        f"kubelings failed unexpectedly: {type(error).__name__}: {error}",
        "--debug shows where. `kubelings doctor` prints what a bug report needs.",
    )


def too_few_descriptors() -> EnvironmentFailed:
    return EnvironmentFailed(
        "There are too few file descriptors: the limit on open files is too low.",
        "Raise it with `ulimit -n 1024`, or close other programs, then run the command again.",
    )


def explain_os_error(error: OSError) -> EnvironmentFailed:
    try:
        Path.cwd()
    except FileNotFoundError:
        if error.errno == errno.ENOENT:
            return EnvironmentFailed(
                "The current folder has been deleted.",
                "Go to one that exists, as with `cd ~`, then run the command again.",
            )
    advice = {
        errno.ENOSPC: "Free some disk space, then run the command again.",
        errno.EDQUOT: "Free some of your disk quota, then run the command again.",
        errno.EROFS: "Use a folder that can be written to, with --workspace.",
        errno.EACCES: "Check its owner and permissions, or use another folder with --workspace.",
    }
    where = f": {error.filename}" if error.filename else ""
    next_step = advice.get(error.errno or 0, "`kubelings doctor` checks the machine.")
    return EnvironmentFailed(f"{error.strerror or error}{where}", next_step)
