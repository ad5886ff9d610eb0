"""Programs that are killed, a laptop that sleeps, and one that reboots."""

import os
import shutil
import signal
import socket
import subprocess
import sys
from urllib.parse import urlsplit

import psutil
import pytest

from kubelings.storage import read_record, write_record
from tests.faults.aftermath import EXERCISE, pod_uid, solve
from tests.harness import Learner, eventually, is_alive

PROGRAMS = ("etcd", "kube-apiserver", "kube-controller-manager", "kube-scheduler")
SLEEP_SECONDS = 120
pytestmark = pytest.mark.timeout(900)


def family_of(pid):
    return [pid, *(child.pid for child in psutil.Process(pid).children(recursive=True))]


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


def test_add_on_programs_do_not_outlive_a_killed_supervisor(own):
    own.run("start", "xid-triage")
    family = family_of(own.cluster.backend.pids()["supervisor"])
    assert len(family) > len(["supervisor", "watchdog", *PROGRAMS])
    os.kill(family[0], signal.SIGKILL)
    eventually(lambda: not any(map(is_alive, family)))
    own.run("cluster", "up")
    eventually(lambda: own.run("gpu", "scrape", "worker-2", expect=None).returncode == 0)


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
def test_a_supervisor_of_an_earlier_release_is_replaced_and_its_scene_kept(own):
    own.run("start", EXERCISE)
    before, backend = pod_uid(own), own.cluster.backend
    old_pids, plan = backend.pids(), read_record(backend.folder / "cluster.json")
    write_record(backend.folder / "cluster.json", {key: plan[key] for key in ("ports", "programs")})
    own.run("cluster", "up")
    assert not any(map(is_alive, old_pids.values()))
    assert pod_uid(own) == before
    solve(own)


@pytest.mark.slow
def test_a_sleeping_laptop_wakes_with_its_scene(own):
    """With add-ons, whose programs must wake as well."""
    with own.watching(EXERCISE) as watch:
        watch.until_verdict("unsolved")
        own.run("addon", "install", "gpu", "--amd", "worker-3")
        before = pod_uid(own)
        sleepers = [watch.process.pid, *family_of(own.cluster.backend.pids()["supervisor"])]
        for pid in sleepers:
            os.kill(pid, signal.SIGSTOP)
        with pytest.raises(subprocess.TimeoutExpired):
            watch.process.wait(SLEEP_SECONDS)
        for pid in sleepers:
            os.kill(pid, signal.SIGCONT)
        own.run("cluster", "up")
        own.run("gpu", "inject", "worker-3", "--outage", "closed")
        eventually(lambda: own.json("gpu", "status")["nodes"][0]["readiness_taints"])
        assert pod_uid(own) == before
        own.run("addon", "remove", "gpu")
        solve(own)
        watch.until_verdict("solved")


def test_the_cluster_ends_when_its_workspace_is_deleted(own):
    own.run("cluster", "up")
    pids = own.cluster.backend.pids()
    shutil.rmtree(own.root, ignore_errors=True)
    eventually(lambda: not any(map(is_alive, pids.values())))
