"""Driving the real program, in a real workspace, as a learner would."""

import json
import os
import queue
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

import psutil
import pytest

from kubelings.authoring.rehearsal import borrowed_cluster
from kubelings.course.setup import initialise
from kubelings.course.workspace import Workspace
from kubelings.engine.connection import Cluster, take_down
from kubelings.engine.environment import learner_environment
from kubelings.kube import waiting

PATIENCE = 90


def quietly(step):
    return None


def lacking(reason):
    """CI has every tool, so nothing is skipped there."""
    pytest.fail(reason) if os.environ.get("CI") else pytest.skip(reason)


def eventually(condition, seconds=PATIENCE):
    """For what no Kubernetes watch reports, such as files and screens."""
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"still false after {seconds} s"
        time.sleep(0.05)
    return result


def wait_for(cluster, condition, seconds=PATIENCE):
    """Looks again whenever a kind that `cluster.cache` has been asked for changes."""
    assert waiting.wait_for(cluster.cache, condition, seconds), f"still false after {seconds} s"


def is_alive(pid):
    try:
        process = psutil.Process(pid)
        # A process looks like a zombie while its other threads still hold its ports.
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    except psutil.NoSuchProcess:
        return False


class Learner:
    def __init__(self, root):
        self.root = Path(root)
        self.workspace = Workspace(self.root)

    @classmethod
    @contextmanager
    def with_cluster(cls, root, backend, keep=False):
        learner = cls(root)
        initialise(learner.workspace, quietly, backend)
        try:
            Cluster.up(learner.workspace, quietly).close()
            yield learner
        finally:
            if not keep:
                learner.take_down()

    @contextmanager
    def guest(self, root):
        """Another workspace on this one's cluster, which it must not stop or rebuild."""
        guest = Learner(root)
        with borrowed_cluster(self.workspace, guest.workspace, None, quietly) as guest.cluster:
            guest.workspace.copy_exercise_files(guest.workspace.course.exercises())
            yield guest

    @cached_property
    def cluster(self):
        return Cluster.connect(self.workspace)

    def cleared(self):
        self.cluster.clear()
        return self.cluster

    def take_down(self):
        if self.workspace.exists():
            take_down(self.workspace)

    def command(self, *arguments):
        return [sys.executable, "-m", "kubelings", "--workspace", str(self.root), *arguments]

    def run(self, *arguments, expect=0, env=None, **options):
        """`expect=None` takes any exit code."""
        command = self.command(*map(str, arguments))
        return _finish(command, expect, os.environ | (env or {}), options)

    def json(self, *arguments, expect=0):
        return json.loads(self.run(*arguments, "--json", expect=expect).stdout)

    def kubectl(self, *arguments, expect=0, **options):
        command = [self.workspace.bin_dir / "kubectl", *arguments]
        return _finish(command, expect, learner_environment(self.workspace), options)

    def file(self, exercise_id, name):
        return self.root / "exercises" / exercise_id / name

    @contextmanager
    def watching(self, *arguments, **options):
        """`watch --json`."""
        process = subprocess.Popen(
            self.command("watch", "--json", *arguments),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
            **options,
        )
        try:
            yield Watcher(process)
        finally:
            process.kill()
            process.wait()


class Watcher:
    def __init__(self, process):
        self.process = process
        self._lines = queue.Queue()
        threading.Thread(target=self._read, daemon=True).start()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line)

    def press(self, key):
        self.process.stdin.write(key)
        self.process.stdin.flush()

    def until(self, condition=lambda report: True, seconds=PATIENCE):
        deadline = time.monotonic() + seconds
        while True:
            report = json.loads(self._lines.get(timeout=max(deadline - time.monotonic(), 0)))
            if condition(report):
                return report

    def until_verdict(self, verdict):
        return self.until(lambda report: report["verdict"] == verdict)


def _finish(command, expect, environment, options):
    options.setdefault("input", "")
    result = subprocess.run(command, capture_output=True, text=True, env=environment, **options)
    if "--debug" not in command:
        assert "Traceback" not in result.stderr, result.stderr
        assert "failed unexpectedly" not in result.stderr, result.stderr
    assert expect in (None, result.returncode), (result.returncode, result.stdout, result.stderr)
    return result
