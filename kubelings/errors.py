"""The failures that a user is told about. Each names its cause and the next step."""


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
