"""A disk that is full, nearly full or read-only. Each is a real file system of the test's own."""

import json
import os
import resource
import shutil
import subprocess
import sys

import pytest

from tests.faults.aftermath import EXERCISE

PRIVATE_MOUNTS = ["unshare", "--map-root-user", "--mount"]


@pytest.fixture
def passed(own):
    with own.workspace.progress.changing() as progress:
        progress.record_pass(EXERCISE)
    return own


@pytest.fixture
def on_small_disk(passed, tmp_path):
    """Runs a script in which `k` is kubelings, on a copy of the workspace in $DISK."""
    if not shutil.which("unshare") or subprocess.run([*PRIVATE_MOUNTS, "true"]).returncode:
        pytest.skip("this user cannot make a mount namespace")
    (disk := tmp_path / "disk").mkdir()

    def run(size, script):
        prelude = f"""
            mount -t tmpfs -o size={size} none "$DISK" || exit
            cp -r "$ORIGINAL/.kubelings" "$DISK"
            k() {{ "$PYTHON" -m kubelings --workspace "$DISK" "$@"; }}
            trap 'k cluster down 2>/dev/null' EXIT
        """
        settings = {"DISK": str(disk), "ORIGINAL": str(passed.root), "PYTHON": sys.executable}
        result = subprocess.run(
            [*PRIVATE_MOUNTS, "sh", "-c", prelude + script],
            capture_output=True,
            text=True,
            env=os.environ | settings | {"LC_ALL": "C.UTF-8"},
        )
        assert "Traceback" not in result.stderr
        return result.stdout.splitlines(), result.stderr

    return run


def done(listing):
    return [each["id"] for each in listing if each["done"]]


def test_a_write_that_fails_midway_leaves_progress_whole(passed):
    def no_room():
        resource.setrlimit(resource.RLIMIT_FSIZE, (20, 20))

    assert "progress.json" in passed.run("hint", expect=3, preexec_fn=no_room).stderr
    assert done(passed.json("list")) == [EXERCISE]
    assert not list(passed.workspace.state.glob(".progress*"))


@pytest.mark.parametrize("command", ["hint", f"start {EXERCISE}", "watch --json"])
@pytest.mark.parametrize(
    ("spoil", "advice"),
    [
        ('head -c 4m /dev/zero >"$DISK/fill"', "Free some disk space"),
        ('mount -o remount,ro "$DISK"', "can be written to"),
    ],
    ids=["full", "read-only"],
)
def test_a_disk_that_takes_no_writes_is_named(on_small_disk, spoil, advice, command):
    script = f"{spoil}; k {command} >/dev/null; echo $?; k list --json"
    (code, listing), said = on_small_disk("4m", script)
    assert code == "3" and advice in said
    assert done(json.loads(listing)) == [EXERCISE]


def test_a_disk_too_small_for_etcd_is_named_and_then_needs_only_room(on_small_disk):
    start = f"k start {EXERCISE} >/dev/null; echo $?"
    codes, said = on_small_disk("20m", f'{start}; mount -o remount,size=400m "$DISK"; {start}')
    assert codes == ["3", "0"] and "Free some disk space" in said
