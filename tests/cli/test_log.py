"""The workspace's log, and failures of the machine that must explain themselves."""

import logging
import os
import subprocess
import sys
import threading

import pytest

from kubelings.course.workspace import default_root
from kubelings.errors import explain_error
from kubelings.log import LOG_NAME, MAX_LOG_BYTES, start_logging


@pytest.fixture
def log_file(tmp_path, monkeypatch):
    monkeypatch.setattr(logging.getLogger(), "handlers", [])
    monkeypatch.setattr(threading, "excepthook", threading.excepthook)
    start_logging(lambda: tmp_path)
    return tmp_path / LOG_NAME


@pytest.mark.parametrize(
    "line",
    [
        "Authorization: Bearer s3cret",
        "https://me:s3cret@proxy.test/",
        "https://mirror.test/t/s3cret/conda-forge",
        "GET /board?token=s3cret&x=1",
        '{"token": "s3cret"}',
        "client-key-data: s3cret",
        "-----BEGIN EC PRIVATE KEY-----\ns3cret\n-----END EC PRIVATE KEY-----",
        "eyJhbGciOi.s3cret.c2ln",
    ],
)
def test_no_credential_is_written(log_file, line):
    logging.getLogger("kubelings.any").warning("failed: %s", line)
    assert "[hidden]" in log_file.read_text() and "s3cret" not in log_file.read_text()


def test_the_log_is_bounded_and_holds_a_dying_thread(log_file):
    for _ in range(300):
        logging.getLogger("kubelings.any").info("x " * 5000)
    thread = threading.Thread(target=lambda: 1 / 0, name="doomed")
    thread.start()
    thread.join()
    kept = [path.read_text() for path in log_file.parent.iterdir()]
    assert sum(map(len, kept)) < 2.1 * MAX_LOG_BYTES
    assert any("thread doomed failed" in text and "ZeroDivisionError" in text for text in kept)


def test_an_error_is_logged_and_debug_shows_where_it_came_from(offline_learner):
    offline_learner.run("init", "--backend", "embedded")
    offline_learner.run("hint", "no-such-exercise", expect=2)
    assert "no-such-exercise" in (offline_learner.workspace.state / LOG_NAME).read_text()
    assert "Traceback" in offline_learner.run("hint", "nor-this", "--debug", expect=2).stderr


def failure_of(script, *arguments, **variables):
    command = ["sh", "-c", f'{script}; exec "$@"', "sh", sys.executable, "-m", "kubelings"]
    ran = subprocess.run(
        [*command, *arguments], env=os.environ | variables, capture_output=True, text=True
    )
    assert ran.returncode == 3 and "Traceback" not in ran.stderr, ran.stderr
    return ran.stderr


@pytest.mark.parametrize("limit", [12, 40])
def test_too_few_file_descriptors_are_named(offline_learner, limit):
    offline_learner.run("init", "--backend", "embedded")
    arguments = ("--workspace", str(offline_learner.root), "start", "first-pod")
    assert "ulimit -n" in failure_of(f"ulimit -n {limit}", *arguments)


def test_a_deleted_current_folder_is_named(tmp_path):
    said = failure_of('mkdir "$GONE"; cd "$GONE"; rmdir "$GONE"', "list", GONE=f"{tmp_path}/gone")
    assert "current folder has been deleted" in said


def test_a_user_with_no_home_folder_is_told_what_to_set(monkeypatch):
    monkeypatch.delenv("HOME")
    monkeypatch.setattr(os, "getuid", lambda: 54321)
    with pytest.raises(Exception, match="home") as raised:
        default_root()
    assert "Set HOME" in explain_error(raised.value).next_step
