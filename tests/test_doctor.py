"""The doctor, shown machines with one fault each. Engines here are scripts that answer as one."""

import json
import os
from pathlib import Path

import pytest

from kubelings.cluster.backend import BackendName
from kubelings.cluster.kind.engine import PROVIDER_VARIABLE, find_engine
from kubelings.cluster.programs import ETCD, subdir_for, this_platform
from kubelings.course.setup import initialise
from kubelings.doctor import containers, installation, machine
from kubelings.doctor.findings import GIB, Status
from kubelings.offline.loading import load
from tests.harness import Learner, quietly
from tests.offline.kits import small_kit

KIND, EMBEDDED = BackendName.KIND, BackendName.EMBEDDED
ROOTLESS = 'case "$*" in *Security*) echo "[name=rootless]";; *) echo 4 1000000000 x86_64;; esac'


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.fixture(autouse=True)
def docker(tmp_path, monkeypatch):
    """PATH holds nothing, until this is called with a script."""
    monkeypatch.setenv("PATH", str(tmp_path / "bin"))
    for name in (PROVIDER_VARIABLE, "KUBELINGS_BIN_DIR"):
        monkeypatch.delenv(name, raising=False)

    def install(script):
        write(tmp_path / "bin/docker", f"#!/bin/sh\n{script}\n")
        (tmp_path / "bin/docker").chmod(0o755)

    return install


def findings(learner, expect):
    report = json.loads(learner.run("doctor", "--json", expect=expect).stdout)
    assert report["healthy"] is (expect == 0)
    assert all(each["fix"] for each in report["checks"] if each["status"] in ("warning", "failed"))
    return {each["name"]: each for each in report["checks"]}


def test_a_new_machine_is_healthy_and_is_left_untouched(tmp_path, monkeypatch):
    monkeypatch.setenv("KUBELINGS_CACHE_DIR", str(tmp_path / "cache"))
    found = findings(Learner(tmp_path / "workspace"), expect=0)
    assert " ".join(found) == (
        "platform engine cgroups inotify proxy memory disk cache workspace cluster"
    )
    assert "not fetched yet" in found["cache"]["detail"]
    assert list(tmp_path.iterdir()) == []


def test_a_running_cluster_is_asked_about_its_nodes(learner):
    assert "4 simulated nodes are Ready" in findings(learner, expect=0)["cluster"]["detail"]


def test_a_dead_cluster_and_a_damaged_workspace_are_failures(tmp_path):
    learner = Learner(tmp_path / "workspace")
    initialise(learner.workspace, quietly, "embedded")
    (learner.workspace.state / "embedded").mkdir()
    assert "cluster up" in findings(learner, expect=1)["cluster"]["fix"]
    learner.workspace.settings_file.write_text("{")
    assert "fix: Delete it and run `kubelings init`" in learner.run("doctor", expect=1).stdout


@pytest.mark.parametrize(
    ("script", "fix"),
    [
        ("", "Install Docker or Podman"),
        ("echo permission denied while trying to connect >&2; exit 1", "usermod -aG docker"),
        ("echo Cannot connect to the Docker daemon >&2; exit 1", "systemctl start docker"),
    ],
)
def test_each_way_to_lack_an_engine_has_its_own_fix(docker, script, fix):
    if script:
        docker(script)
    for backend, status in ((KIND, Status.FAILED), (EMBEDDED, Status.WARNING)):
        finding = containers.check_engine(find_engine(), backend)
        assert (finding.status, fix in finding.fix) == (status, True)


def test_a_rootless_engine_needs_cgroup_v2_with_controllers_delegated(docker, tmp_path):
    def finding():
        return containers.check_delegation(find_engine(), KIND, tmp_path)

    (cgroups := tmp_path / "sys/fs/cgroup").mkdir(parents=True)
    docker(ROOTLESS.replace("rootless", "seccomp"))
    assert finding().status is Status.OK
    docker(ROOTLESS)
    assert "cgroup v2" in finding().detail
    write(cgroups / "cgroup.controllers", "cpu memory pids")
    own = cgroups / f"user.slice/user-{os.getuid()}.slice/user@{os.getuid()}.service"
    write(own / "cgroup.controllers", "memory pids")
    assert (finding().status, finding().detail[-5:]) == (Status.FAILED, ": cpu")
    write(own / "cgroup.controllers", "cpuset cpu io memory pids")
    assert finding().status is Status.OK


def test_kind_needs_higher_inotify_limits_than_embedded(tmp_path):
    write(tmp_path / "proc/sys/fs/inotify/max_user_instances", "128\n")
    write(tmp_path / "proc/sys/fs/inotify/max_user_watches", "600000\n")
    fix = containers.check_inotify(KIND, tmp_path).fix
    assert "`sudo sysctl fs.inotify.max_user_instances=512`" in fix
    assert containers.check_inotify(EMBEDDED, tmp_path).status is Status.OK


@pytest.mark.parametrize(
    ("host", "exempt", "backend", "fix"),
    [
        ("proxy.example", ".corp", EMBEDDED, "NO_PROXY='.corp,localhost,127.0.0.1'"),
        ("proxy.example", "localhost, 127.0.0.1", KIND, ""),
        ("127.0.0.1", "*", KIND, "unset HTTPS_PROXY"),
        ("127.0.0.1", "*", EMBEDDED, ""),
    ],
)
def test_proxies_are_judged_without_showing_a_password(host, exempt, backend, fix):
    environment = {"HTTPS_PROXY": f"http://me:hunter2@{host}:3128", "NO_PROXY": exempt}
    finding = machine.check_proxy(environment, backend)
    assert (finding.status, fix in finding.fix) == (Status.WARNING if fix else Status.OK, True)
    assert "hunter2" not in str(finding)


def test_memory_disk_and_platform_are_judged_for_the_backend(docker):
    docker(ROOTLESS)
    assert machine.check_memory(16 * GIB, find_engine(), KIND).status is Status.FAILED
    assert machine.check_memory(16 * GIB, find_engine(), EMBEDDED).status is Status.OK
    assert machine.check_memory(GIB // 2, None, EMBEDDED).status is Status.WARNING
    free = {Path("/roomy"): 99 * GIB, Path("/tight"): 2 * GIB}
    assert machine.check_disk(free, EMBEDDED).status is Status.OK
    assert machine.check_disk(free, KIND).status is Status.WARNING
    assert machine.check_disk({Path("/full"): 0}, EMBEDDED).status is Status.FAILED
    assert machine.check_platform("linux-aarch64", EMBEDDED).status is Status.FAILED
    assert machine.check_platform("linux-aarch64", KIND).status is Status.WARNING


def test_a_damaged_program_is_found_even_if_its_size_and_time_are_right(tmp_path, monkeypatch):
    monkeypatch.setenv("KUBELINGS_CACHE_DIR", str(tmp_path / "cache"))
    load(small_kit(tmp_path / "kit.zip"), quietly, quietly)
    assert installation.check_cache(EMBEDDED).status is Status.OK
    program = ETCD.folder(subdir_for(ETCD, this_platform())) / "etcd"
    before = program.stat()
    program.write_bytes(program.read_bytes()[::-1])
    os.utime(program, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert installation.check_cache(EMBEDDED).detail == "etcd is damaged"
