"""Opening the window, and leaving it at once with nothing left behind but the cluster."""

import asyncio
import logging
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import TYPE_CHECKING, NoReturn

from kubelings.cluster.choice import open_backend
from kubelings.course.assignment import Assignment
from kubelings.course.workspace import Workspace
from kubelings.errors import KubelingsError
from kubelings.log import stop_logging_to_stderr
from kubelings.modes.practice import Practice
from kubelings.ui.tui.app import ProgressApp, WatchApp
from kubelings.ui.tui.progress_summary import ProgressSummary

if TYPE_CHECKING:
    import psutil

    from kubelings.classroom.learner.link import ClassLink


def choose_in_window(workspace: Workspace, track: str | None) -> str | None:
    _handle_signals(os._exit)
    return ProgressApp(ProgressSummary.read(workspace, track)).run()


def watch_in_window(mode: Practice, exercise: Assignment, link: "ClassLink | None") -> NoReturn:
    """Run the app, then end the process at once.

    An ordinary exit would wait for the loop, which may be loading images. Every file is written
    atomically and every step can be repeated, so stopping midway is safe.
    """
    stop_logging_to_stderr()
    app = WatchApp(mode, exercise, link)

    def leave(code: int) -> NoReturn:
        app.exercise_screen.panes.shell.close()
        children = _suspend_children(mode.workspace)
        try:
            if link:
                link.close()
        finally:
            _kill(children)
        for stream in (sys.stdout, sys.stderr):
            with suppress(OSError, ValueError, RuntimeError):
                stream.flush()
        os._exit(code)

    _handle_signals(leave)
    try:
        app.run()
        code = app.return_code or 0
    except SystemExit as signalled:
        code = signalled.code if isinstance(signalled.code, int) else 1
    except KeyboardInterrupt:
        code = 0
    leave(code)


def _handle_signals(leave: Callable[[int], NoReturn]) -> None:
    def hang_up(received: int, _: object) -> None:
        """Leave at once: Textual would wait for ever to restore a terminal that has gone."""
        signal.signal(received, signal.SIG_IGN)
        leave(128 + received)

    def terminate(received: int, _: object) -> None:
        """Exit between events, since Textual can swallow an exit raised inside one."""
        try:
            asyncio.get_running_loop().call_soon_threadsafe(sys.exit, 128 + received)
        except RuntimeError:
            sys.exit(128 + received)

    signal.signal(signal.SIGHUP, hang_up)
    signal.signal(signal.SIGTERM, terminate)


def _suspend_children(workspace: Workspace) -> "list[psutil.Process]":
    """Suspend all children but the cluster, so that the loop does not see them fail and retry."""
    import psutil

    cluster: set[int] = set()
    try:
        cluster = set(open_backend(workspace.settings.backend, workspace.state).pids().values())
    except (KubelingsError, OSError) as error:
        logging.getLogger(__name__).warning("the cluster's processes are not known: %s", error)
    suspended = []
    for child in psutil.Process().children():
        if child.pid not in cluster:
            with suppress(psutil.Error):
                child.suspend()
                suspended.append(child)
                suspended += child.children(recursive=True)
    return suspended


def _kill(processes: "list[psutil.Process]") -> None:
    import psutil

    for process in processes:
        with suppress(psutil.Error):
            process.kill()
