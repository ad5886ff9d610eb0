"""A program cache that is deleted, or is on a file system that cannot hold programs."""

import os
import shutil
import subprocess

import pytest

from kubelings.cluster.embedded.backend import PACKAGES
from kubelings.cluster.programs import fill_cache, subdir_for, this_platform
from kubelings.errors import EnvironmentFailed
from tests.faults.aftermath import EXERCISE, pod_uid, solve
from tests.faults.test_disk import PRIVATE_MOUNTS
from tests.harness import quietly


@pytest.mark.parametrize(("option", "cause"), [("noexec", "noexec"), ("ro", "Read-only")])
def test_an_unusable_cache_is_named(own, tmp_path, option, cause):
    if not shutil.which("unshare") or subprocess.run([*PRIVATE_MOUNTS, "true"]).returncode:
        pytest.skip("this user cannot make a mount namespace")
    (cache := tmp_path / "cache").mkdir()
    script = f'mount -t tmpfs -o {option} none "$KUBELINGS_CACHE_DIR" && exec "$@"'
    settings = {"KUBELINGS_CACHE_DIR": str(cache), "KUBELINGS_CHANNEL": str(tmp_path)}
    result = subprocess.run(
        [*PRIVATE_MOUNTS, "sh", "-c", script, "sh", *own.command("start", EXERCISE)],
        capture_output=True,
        text=True,
        env=os.environ | settings | {"KUBELINGS_BIN_DIR": ""},
    )
    assert result.returncode == 3 and "Traceback" not in result.stderr
    assert cause in result.stderr and "Set KUBELINGS_CACHE_DIR" in result.stderr


def test_a_cache_deleted_under_a_running_cluster_is_named_and_costs_no_scene(
    own, tmp_path, monkeypatch
):
    subdirs = {package: subdir_for(package, this_platform()) for package in PACKAGES}
    fill_cache(subdirs, quietly)
    shared = PACKAGES[0].folder(this_platform()).parents[2]
    (cache := tmp_path / "cache").symlink_to(shared)
    monkeypatch.setenv("KUBELINGS_CACHE_DIR", str(cache))
    monkeypatch.setenv("KUBELINGS_CHANNEL", str(tmp_path))
    monkeypatch.delenv("KUBELINGS_BIN_DIR", raising=False)
    own.run("start", EXERCISE)
    before = pod_uid(own)

    cache.unlink()
    said = own.run("kubectl", "get", "pods", expect=3).stderr
    assert "program cache" in said and "kubelings cluster up" in said
    with pytest.raises(EnvironmentFailed, match="program cache"):
        own.cluster._kubectl(["get", "pods"])  # As a check's probe would.
    assert "Could not fetch kubernetes-server" in own.run("cluster", "up", expect=3).stderr

    shutil.rmtree(cache)
    cache.symlink_to(shared)
    own.run("cluster", "up")
    assert pod_uid(own) == before
    solve(own)
