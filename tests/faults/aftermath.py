"""What is done to a command, and what must still be possible afterwards."""

import os
import shutil
import signal
import subprocess

from tests.harness import PATIENCE

EXERCISE = "first-toleration"


def pod_uid(learner):
    return learner.kubectl("get", "pod", "plain-web", "-o", "jsonpath={.metadata.uid}").stdout


def solve(learner):
    solved = learner.workspace.course.find(EXERCISE).solution_folder / "pod.yaml"
    shutil.copyfile(solved, learner.file(EXERCISE, "pod.yaml"))
    learner.run("check", "--wait", 90)


def begin(learner, *arguments, until):
    """The running command, once it has announced this step. It has a process group of its own."""
    process = subprocess.Popen(
        learner.command(*arguments),
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test run in the background ignores SIGINT, and that is inherited.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    assert any(until in line for line in process.stderr)
    return process


def press_ctrl_c(process):
    """A terminal signals the whole group."""
    os.killpg(process.pid, signal.SIGINT)
    assert "Traceback" not in process.communicate(timeout=PATIENCE)[1]
