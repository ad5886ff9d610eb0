"""Programs that take over the whole terminal for a while: the editor, and a full-screen shell."""

import os
import shlex
import shutil
import signal
import subprocess
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from textual.app import App, SuspendNotSupported

from kubelings.course.assignment import Assignment
from kubelings.course.workspace import Workspace
from kubelings.engine.environment import learner_environment
from kubelings.engine.shell import shell_launch
from kubelings.errors import BadInput, EnvironmentFailed

_FALLBACK_EDITORS = ("nano", "vim", "vi")


def run_editor(app: App[Any], workspace: Workspace, exercise: Assignment) -> None:
    command = _editor_command(list(exercise.files))
    _run_in_terminal(app, command, learner_environment(workspace), _folder(workspace, exercise))


def run_shell(app: App[Any], workspace: Workspace, exercise: Assignment) -> None:
    greeting = "Type `exit` to go back to the lesson."
    _run_in_terminal(app, *shell_launch(workspace), _folder(workspace, exercise), greeting)


def _folder(workspace: Workspace, exercise: Assignment) -> Path:
    """Get the exercise's folder with its files, which the loop may not have copied yet."""
    workspace.copy_exercise_files([exercise])
    return workspace.folder_of(exercise)


def _editor_command(files: Sequence[str]) -> list[str]:
    advice = "Set EDITOR to your editor's command, or open the file in any editor yourself."
    chosen = os.environ.get("VISUAL") or os.environ.get("EDITOR")
    if not (chosen := chosen or next(filter(shutil.which, _FALLBACK_EDITORS), None)):
        raise BadInput("No editor was found.", advice)
    with suppress(ValueError):
        words = [chosen] if shutil.which(chosen) else shlex.split(chosen)
        if words and shutil.which(words[0]):
            return [*words, *files]
    raise BadInput(f'The editor "{chosen}" was not found.', advice)


def _run_in_terminal(
    app: App[Any],
    command: Sequence[str],
    environment: Mapping[str, str],
    folder: Path,
    greeting: str = "",
) -> None:
    """Suspend the app until the program ends. The watch loop carries on meanwhile."""
    try:
        with app.suspend():
            failure = _run(command, environment, folder, greeting)
    except SuspendNotSupported:
        raise EnvironmentFailed("This terminal cannot be handed over.") from None
    if failure:
        raise failure


def _run(
    command: Sequence[str], environment: Mapping[str, str], folder: Path, greeting: str
) -> OSError | None:
    """Run the program. A failure is returned, since Textual would not resume after one."""
    if greeting:
        print(greeting, flush=True)
    # ctrl+c is for the program. Unlike ignoring a signal, handling it is not inherited.
    before = {n: signal.signal(n, lambda *_: None) for n in (signal.SIGINT, signal.SIGQUIT)}
    try:
        subprocess.run(command, env=environment, cwd=folder)
    except OSError as error:
        return error
    finally:
        # A shell that was killed has not given the terminal back.
        before[signal.SIGTTOU] = signal.signal(signal.SIGTTOU, signal.SIG_IGN)
        with suppress(OSError):
            os.tcsetpgrp(0, os.getpgrp())
        for number, handler in before.items():
            signal.signal(number, handler)
    return None
