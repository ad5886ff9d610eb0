"""A cluster of the test's own, taken through the things that happen to laptops."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import psutil
import pytest

from kubelings.cluster.backend import Access
from kubelings.cluster.programs import cache_dir
from kubelings.errors import ClusterUnreachable
from kubelings.storage import read_record, write_record
from tests.harness import Learner, eventually

EXERCISE = "first-toleration"
PROGRAMS = ("etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler")
pytestmark = pytest.mark.timeout(900)


def is_alive(pid):
    try:
        process = psutil.Process(pid)
        # A process looks like a zombie while its other threads still hold its ports.
        return process.status() != psutil.STATUS_ZOMBIE or process.num_threads() > 1
    except psutil.NoSuchProcess:
        return False


def processes_in(folder):
    found = psutil.process_iter(["cwd", "name"])
    return [each.info for each in found if (each.info["cwd"] or "").startswith(str(folder))]


def pod_uid(learner):
    return learner.kubectl("get", "pod", "plain-web", "-o", "jsonpath={.metadata.uid}").stdout


def solve(learner):
    solved = learner.workspace.course.find(EXERCISE).solution_folder / "pod.yaml"
    shutil.copyfile(solved, learner.file(EXERCISE, "pod.yaml"))
    learner.run("check", "--wait", 90)


@pytest.fixture
def own(tmp_path):
    learner = Learner(tmp_path / "mes études" / ("très long " * 10).strip())
    learner.run("init", "--backend", "embedded")
    yield learner
    learner.take_down()
    assert processes_in(tmp_path) == []


def test_two_workspaces_never_touch_each_other_or_the_users_kubeconfig(own, learner, tmp_path):
    other = learner.cleared()
    home = tmp_path / "home"
    (home / ".kube").mkdir(parents=True)
    # Reading either would block for ever, and writing would replace the pipe.
    theirs = [home / ".kube" / "config", home / "named"]
    for path in theirs:
        os.mkfifo(path)
    with socket.create_server(("127.0.0.1", 0)) as closed:
        proxy = f"http://127.0.0.1:{closed.getsockname()[1]}"
    env = {"HOME": str(home), "KUBECONFIG": str(theirs[1]), "KUBELINGS_CACHE_DIR": str(cache_dir())}
    env |= dict.fromkeys(("HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"), proxy)
    own.run("start", EXERCISE, env=env)
    assert "plain-web" in own.run("kubectl", "get", "pods", env=env).stdout
    assert sorted(home.rglob("*")) == sorted([home / ".kube", *theirs])
    assert all(path.is_fifo() for path in theirs)

    shutil.copyfile(learner.workspace.kubeconfig, own.workspace.kubeconfig)
    own.run("kubectl", "label", "node", "worker-1", "whose=own")
    assert "whose" not in other.api.get("Node", "worker-1")["metadata"]["labels"]
    assert other.api.items("Pod", "kubelings") == []
    mistaken = Access(other.access.server, own.cluster.access.folder).connect()
    with pytest.raises(ClusterUnreachable, match="not the one"):
        mistaken.delete("Node", "worker-1")

    own.run("cluster", "down")
    assert own.json("cluster", "status", expect=1)["running"] is False
    report = own.json("check", expect=3)
    assert (report["verdict"], report["goals"]) == ("error", [])
    assert learner.json("cluster", "status")["running"] is True


@pytest.mark.slow
def test_the_scene_and_watch_survive_the_death_of_each_program(own):
    with own.watching(EXERCISE) as watch:
        watch.until_verdict("unsolved")
        before = pod_uid(own)
        for name in PROGRAMS:
            pid = own.cluster.backend.pids()[name]
            os.kill(pid, signal.SIGKILL)
            eventually(lambda name=name, pid=pid: own.cluster.backend.pids().get(name, pid) != pid)
            own.run("cluster", "up")
        own.kubectl("label", "node", "worker-1", "nudge=1")
        assert own.json("check", expect=1)["verdict"] == "unsolved"

        pids = own.cluster.backend.pids()
        os.kill(pids["supervisor"], signal.SIGKILL)
        eventually(lambda: not any(map(is_alive, pids.values())))
        watch.until_verdict("error")
        assert "kubelings cluster up" in own.run("check", expect=3).stderr
        watch.press("r")
        eventually(lambda: own.run("check", expect=None).returncode == 1, 300)
        assert pod_uid(own) == before
        solve(own)
        watch.until_verdict("solved")


def test_after_a_reboot_other_peoples_pids_and_ports_are_left_alone(own, tmp_path):
    own.run("start", EXERCISE)
    before, backend, server = pod_uid(own), own.cluster.backend, own.cluster.access.server
    pids = backend.pids()
    os.kill(pids["supervisor"], signal.SIGKILL)
    eventually(lambda: not any(map(is_alive, pids.values())))
    moved = Learner(tmp_path / "moved")
    own.root.rename(moved.root)
    bystander = subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE)
    record = moved.workspace.state / "embedded" / "pids.json"
    write_record(record, {"pids": dict.fromkeys(read_record(record)["pids"], bystander.pid)})
    try:
        with socket.create_server(("127.0.0.1", urlsplit(server).port)):
            moved.run("cluster", "up")
            assert pod_uid(moved) == before
            solve(moved)
    finally:
        moved.take_down()
        assert bystander.poll() is None
        bystander.communicate(b"\n")


@pytest.mark.slow
def test_a_sleeping_laptop_wakes_with_its_scene(own):
    """Longer than every lease and grace period. KUBELINGS_TEST_SLEEP makes it longer still."""
    with own.watching(EXERCISE) as watch:
        watch.until_verdict("unsolved")
        before = pod_uid(own)
        sleepers = [watch.process.pid, *own.cluster.backend.pids().values()]
        for pid in sleepers:
            os.kill(pid, signal.SIGSTOP)
        with pytest.raises(subprocess.TimeoutExpired):
            watch.process.wait(float(os.environ.get("KUBELINGS_TEST_SLEEP", 15)))
        for pid in sleepers:
            os.kill(pid, signal.SIGCONT)
        own.run("cluster", "up")
        assert pod_uid(own) == before
        solve(own)
        watch.until_verdict("solved")


@pytest.mark.slow
def test_interrupted_work_is_picked_up_by_the_next_command(own):
    edited = own.file(EXERCISE, "pod.yaml")
    edited.write_text(edited.read_text() + "# mine\n")
    for arguments, cue in (
        (["start", EXERCISE], "Starting etcd"),
        (["start", EXERCISE], "Setting the scene"),
        (["reset", "--yes"], "Setting the scene"),
    ):
        process = subprocess.Popen(
            own.command(*arguments),
            stdout=subprocess.DEVNULL,
            stderr=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        next(line for line in process.stderr if cue in line)
        process.send_signal(signal.SIGINT)
        assert "Traceback" not in process.communicate()[1]
        assert own.json("check", expect=None)["verdict"] != "solved"
    (kept,) = own.root.glob(f"backups/*/{EXERCISE}/pod.yaml")
    assert kept.read_text().endswith("# mine\n")
    own.run("start", EXERCISE)
    solve(own)

    pids = own.cluster.backend.pids()
    shutil.rmtree(own.root, ignore_errors=True)
    eventually(lambda: not any(map(is_alive, pids.values())))
