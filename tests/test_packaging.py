"""Installed outside the checkout, kubelings still has its course."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from kubelings.course.catalogue import Course

CHECKOUT = Path(__file__).parent.parent
PIP = [sys.executable, "-m", "pip", "--quiet"]
LOCAL_ONLY = ["--no-deps", "--no-build-isolation", "--no-index"]


def wheel(folder):
    subprocess.run([*PIP, "wheel", *LOCAL_ONLY, "--wheel-dir", folder, CHECKOUT], check=True)
    return next(folder.glob("kubelings_cli-*.whl"))


def git_url(folder):
    if not (CHECKOUT / ".git").exists():
        pytest.skip("this is not a git checkout")
    return f"git+{CHECKOUT.as_uri()}"


@pytest.mark.parametrize("source", [wheel, pytest.param(git_url, marks=pytest.mark.slow)])
def test_an_installed_copy_teaches(source, learner, tmp_path):
    site = tmp_path / "site"
    subprocess.run([*PIP, "install", *LOCAL_ONLY, "--target", site, source(tmp_path)], check=True)
    elsewhere = {"cwd": tmp_path, "env": {"PYTHONPATH": str(site)}}
    where = "from kubelings.course.catalogue import Course; print(Course().root)"
    root = subprocess.check_output(
        [sys.executable, "-c", where], cwd=tmp_path, env=os.environ | elsewhere["env"], text=True
    )
    assert Path(root.strip()).is_relative_to(site)
    listed = json.loads(learner.run("list", "--json", **elsewhere).stdout)
    assert source is git_url or len(listed) == len(Course().by_id)
    faults = json.loads(learner.run("drill", "--list", "--json", **elsewhere).stdout)
    assert source is git_url or len(faults) == len(Course().fault_files)
    learner.run("start", "first-toleration", **elsewhere)
    solved = Path(root.strip(), "solutions/03_taints/first-toleration/pod.yaml")
    learner.file("first-toleration", "pod.yaml").write_text(solved.read_text())
    learner.run("check", "--wait", 60, **elsewhere)
