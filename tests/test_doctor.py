"""The doctor, shown machines with one fault each. Engines here are scripts that answer as one."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from kubelings.cluster import programs
from kubelings.cluster.backend import BackendName
from kubelings.cluster.kind import preflight
from kubelings.cluster.kind.engine import find_engine
from kubelings.cluster.packages import ETCD
from kubelings.cluster.preflight import FAILED, GIB, OK, SKIPPED, WARNING
from kubelings.cluster.programs import subdir_for, this_platform
from kubelings.course.setup import initialise
from kubelings.doctor import containers, installation, machine
from kubelings.doctor.examination import Examination
from kubelings.offline.loading import load
from tests.harness import Learner, quietly
from tests.offline.kits import small_kit
from tests.stub_engine import VM_KERNEL, Stubs, fails, says

UNSHARE, MOUNT = shutil.which("unshare"), shutil.which("mount")
KIND, EMBEDDED = BackendName.KIND, BackendName.EMBEDDED


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)


@pytest.fixture(autouse=True)
def stubs(tmp_path, monkeypatch):
    return Stubs(tmp_path / "bin", monkeypatch)


def findings(learner, expect, **options):
    report = json.loads(learner.run("doctor", "--json", expect=expect, **options).stdout)
    assert report["healthy"] is (expect == 0)
    assert all(each["fix"] for each in report["checks"] if each["status"] in ("warning", "failed"))
    return {each["name"]: each for each in report["checks"]}


def test_a_new_machine_is_healthy_and_is_left_untouched(tmp_path, monkeypatch):
    monkeypatch.setenv("KUBELINGS_CACHE_DIR", str(tmp_path / "cache"))
    found = findings(Learner(tmp_path / "workspace"), expect=0)
    assert " ".join(found) == (
        "platform engine cgroups inotify proxy memory disk cache workspace cluster files"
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
def test_each_way_to_lack_an_engine_has_its_own_fix(stubs, script, fix):
    if script:
        stubs.install("docker", {"*": script})
    for backend, status in ((KIND, FAILED), (EMBEDDED, WARNING)):
        finding = containers.check_engine(find_engine(), backend)
        assert (finding.status, fix in finding.fix) == (status, True)


@pytest.mark.parametrize(
    ("program", "setup", "status"),
    [
        ("docker", {"CgroupVersion": "1"}, OK),
        ("docker", {"SecurityOptions": ["name=rootless"]}, OK),
        ("docker", {"SecurityOptions": ["name=rootless"], "CgroupDriver": "none"}, FAILED),
        ("podman", {}, OK),
        ("podman", {"cgroupControllers": ["memory", "pids"]}, FAILED),
        ("podman", {"cgroupControllers": [], "version": "3.4.4"}, OK),
        ("podman", {"cgroupVersion": "v1"}, FAILED),
    ],
)
def test_a_rootless_engine_needs_cgroup_v2_and_delegation(stubs, program, setup, status):
    getattr(stubs, program)(**setup)
    assert preflight.check_delegation(find_engine(), KIND).status is status


def test_a_vms_inotify_limits_are_read_inside_it_without_pulling(stubs):
    stubs.podman({"run*--pull=never*": says("128\n524288")}, kernel=VM_KERNEL)
    fix = preflight.check_inotify(find_engine(), KIND).fix
    assert "`podman machine ssh sudo sysctl fs.inotify.max_user_instances=512`" in fix
    stubs.podman({"run*": fails("Error: image not known")}, kernel=VM_KERNEL)
    assert preflight.check_inotify(find_engine(), KIND).status is SKIPPED


def test_kind_needs_higher_inotify_limits_than_embedded(tmp_path):
    write(tmp_path / "max_user_instances", "128\n")
    write(tmp_path / "max_user_watches", "600000\n")
    fix = preflight.check_inotify(None, KIND, tmp_path).fix
    assert "`sudo sysctl fs.inotify.max_user_instances=512`" in fix
    assert preflight.check_inotify(None, EMBEDDED, tmp_path).status is OK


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
    assert (finding.status, fix in finding.fix) == (WARNING if fix else OK, True)
    assert "hunter2" not in str(finding)


def test_memory_disk_and_platform_are_judged_for_the_backend(stubs):
    stubs.docker(cores=1)
    assert "only 1 core " in machine.check_memory(16 * GIB, find_engine(), KIND).detail
    stubs.docker(memory=GIB)
    assert machine.check_memory(16 * GIB, find_engine(), KIND).status is FAILED
    assert machine.check_memory(16 * GIB, find_engine(), EMBEDDED).status is OK
    assert machine.check_memory(GIB // 2, None, EMBEDDED).status is WARNING
    free = {Path("/roomy"): 99 * GIB, Path("/tight"): 2 * GIB}
    assert machine.check_disk(free, EMBEDDED).status is OK
    assert machine.check_disk(free, KIND).status is WARNING
    assert machine.check_disk({Path("/full"): 0}, EMBEDDED).status is FAILED
    assert machine.check_platform("linux-aarch64", EMBEDDED).status is FAILED
    assert machine.check_platform("linux-aarch64", KIND).status is WARNING


def test_embedded_on_apple_silicon_needs_rosetta(stubs, tmp_path, monkeypatch):
    monkeypatch.setattr(programs, "this_platform", lambda: "osx-arm64")
    stubs.install("arch", {"*": fails("Bad CPU type in executable")})
    name, result = next(Examination(lambda: Learner(tmp_path).workspace).results())
    assert (name, result.status, "--install-rosetta" in result.fix) == ("platform", FAILED, True)


def test_a_damaged_program_is_found_even_if_its_size_and_time_are_right(tmp_path, monkeypatch):
    monkeypatch.setenv("KUBELINGS_CACHE_DIR", str(tmp_path / "cache"))
    load(small_kit(tmp_path / "kit.zip"), quietly, quietly)
    assert installation.check_cache(EMBEDDED).status is OK
    program = ETCD.folder(subdir_for(ETCD, this_platform())) / "etcd"
    before = program.stat()
    program.write_bytes(program.read_bytes()[::-1])
    os.utime(program, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert installation.check_cache(EMBEDDED).detail == "etcd is damaged"


@pytest.mark.parametrize(
    ("platform", "versions", "status", "detail"),
    [
        ("osx-64", {"kubectl": "1.35.0"}, OK, "no program is missing"),
        ("osx-64", {"kubectl": "1.29.2"}, WARNING, "is 1.29, too far from 1.34.3"),
        ("linux-aarch64", {"kubectl": "broken"}, WARNING, "does not say its version"),
        ("linux-64", {"kubectl": "1.29.2"}, WARNING, "not fetched yet: kubernetes-client"),
        ("linux-64", {"kind": "0.20.0"}, WARNING, "not fetched yet: kubernetes-kind"),
    ],
)
def test_programs_on_path_must_pass_the_backends_version_test(
    stubs, tmp_path, monkeypatch, platform, versions, status, detail
):
    monkeypatch.setenv("KUBELINGS_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(installation, "this_platform", lambda: platform)
    stubs.tools(**versions)
    result = installation.check_cache(KIND)
    assert (result.status, detail in result.detail) == (status, True), result


def test_the_bug_report_has_the_facts_and_no_credentials(stubs, tmp_path):
    stubs.docker(KernelVersion=VM_KERNEL)
    stubs.tools()
    learner = Learner(tmp_path / "workspace")
    lines = [*(f"line {number}" for number in range(50)), "\x1b[2J via http://me:hunter2@proxy"]
    write(log := learner.workspace.state / "kubelings.log", "\n".join(lines))
    settings = {
        "KUBELINGS_CHANNEL": "https://me:hunter2@mirror.example/t/hunter2/forge?sig=hunter2",
        "KUBELINGS_CLASS_TOKEN": "hunter2",
        "KUBELINGS_THEME": "nord",
    }
    text = learner.run("doctor", env=settings, expect=None).stdout
    assert "hunter2" not in text and "\x1b" not in text and "line 30" not in text
    for fact in (sys.executable, "docker 29.1.5", "in a VM", "kubectl 1.34", str(log), "line 49"):
        assert fact in text
    report = json.loads(learner.run("doctor", "--json", env=settings, expect=None).stdout)["report"]
    assert (report["backend"], report["workspace"]) == ("kind", str(learner.root))
    assert "KUBELINGS_THEME=nord" in report["settings"]
    assert "KUBELINGS_CHANNEL=https://mirror.example/[hidden]" in report["settings"]


@pytest.mark.parametrize(
    ("damage", "check", "detail"),
    [
        ("os.rmdir(os.getcwd())", "workspace", "deleted"),
        ("del os.environ['HOME']; pwd.getpwuid = {}.__getitem__", "workspace", "home folder"),
        ("os.environ['KUBELINGS_CACHE_DIR'] = '~no-such-user/cache'", "cache", "home folder"),
        ("os.environ['KUBELINGS_CACHE_DIR'] = sys.executable + '/cache'", "cache", "not a folder"),
        ("resource.setrlimit(resource.RLIMIT_NOFILE, (24, 24))", "files", "only 24"),
    ],
)
def test_broken_surroundings_fail_a_check_and_no_more(stubs, tmp_path, damage, check, detail):
    stubs.install("docker", {"*": "exit 1"})  # So that there is something to log.
    (here := tmp_path / "here").mkdir()
    script = f"import os, pwd, resource, sys\n{damage}\nfrom kubelings.cli.app import main; main()"
    ran = subprocess.run(
        [sys.executable, "-P", "-c", script, "doctor", "--json"],
        cwd=here,
        env={"HOME": str(tmp_path), "PATH": os.environ["PATH"]},
        capture_output=True,
        text=True,
    )
    assert (ran.returncode, ran.stderr) == (1, "")
    printed = json.loads(ran.stdout)
    (found,) = (each for each in printed["checks"] if each["name"] == check)
    assert (found["status"], detail in found["detail"].lower()) == ("failed", True), found
    assert found["fix"] and printed["report"]["backend"] == "embedded"


@pytest.mark.parametrize(("option", "detail"), [("noexec", "noexec"), ("ro", "cannot be written")])
def test_a_cache_on_an_unsuitable_mount_is_a_failure(tmp_path, option, detail):
    private = [UNSHARE, "--map-root-user", "--mount"]
    if not UNSHARE or subprocess.run([*private, MOUNT], capture_output=True).returncode:
        pytest.skip("this user cannot make a mount namespace")
    (cache := tmp_path / "cache").mkdir()
    mounting = f'{MOUNT} -t tmpfs -o {option} none "$KUBELINGS_CACHE_DIR" && exec "$@"'
    doctor = Learner(tmp_path / "workspace").command("doctor")
    ran = subprocess.run(
        [*private, "/bin/sh", "-c", mounting, "sh", *doctor],
        env=os.environ | {"KUBELINGS_CACHE_DIR": str(cache)},
        capture_output=True,
        text=True,
    )
    (line,) = (each for each in ran.stdout.splitlines() if each.startswith("failed   cache"))
    assert (ran.returncode, detail in line) == (1, True)
