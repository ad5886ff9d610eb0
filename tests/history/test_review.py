"""`kubelings review`, across restarts and on a cluster that the first release left running."""

import io
import os
import subprocess
import sys
import tarfile

import pytest

from tests.harness import lacking
from tests.test_released_course import RELEASE, git

EXERCISE = "taint-gpu-node"


def summaries(learner):
    review = learner.json("review")
    return [action["summary"] for action in review["actions"]], review["complete"]


def test_a_review_tells_the_route_and_its_risks(learner):
    assert "No scene is set" in learner.run("review", expect=2).stderr
    learner.run("start", "first-toleration")
    assert "changed nothing" in learner.run("review").stdout
    solved = learner.workspace.course.find("first-toleration").solution_folder / "pod.yaml"
    learner.file("first-toleration", "pod.yaml").write_text(solved.read_text())
    learner.run("check", "--wait=60")
    learner.kubectl("create", "rolebinding", "all", "--clusterrole=admin", "--user=ada")

    review = learner.json("review")
    *saves, grant = review["actions"]
    assert (review["exercise"], review["complete"]) == ("first-toleration", True)
    assert saves and all(action["summary"].startswith("saved a file: ") for action in saves)
    assert (grant["verb"], grant["resource"], grant["name"]) == ("create", "rolebindings", "all")
    assert saves[-1]["at"] < grant["at"]
    assert [(risk["kind"], risk["step"]) for risk in review["risks"]] == [
        ("broad-grant", len(saves) + 1)
    ]
    assert review["risks"][0]["text"] in learner.run("review").stdout
    assert learner.workspace.progress.read().of("first-toleration").done


@pytest.mark.slow
def test_a_released_cluster_works_on_and_is_taken_over(offline_learner, tmp_path):
    learner, archive = offline_learner, git("archive", RELEASE)
    if archive.returncode:
        lacking(f"this copy has no commit {RELEASE}")
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as tar:
        tar.extraction_filter = getattr(tarfile, "data_filter", None)
        tar.extractall(source := tmp_path / "released")
    for words in (["init", "--backend=embedded"], ["start", EXERCISE]):
        command = [sys.executable, "-m", "kubelings", "--workspace", learner.root, *words]
        subprocess.run(command, env={"PYTHONPATH": source, **os.environ}, cwd=source, check=True)

    def user():
        return learner.run("kubectl", "auth", "whoami", "-o=jsonpath={..username}").stdout

    assert user() == "kubelings-admin"
    solution = learner.workspace.course.find(EXERCISE).solution_folder / "solve.sh"
    assert "worker-2 tainted" in learner.run("shell", input=solution.read_text()).stdout
    assert learner.json("check", "--wait=60")["verdict"] == "solved"
    assert summaries(learner) == ([], False)

    learner.run("cluster", "up")
    assert user() == "learner"
    assert learner.json("check", "--wait=60")["verdict"] == "solved"
    assert summaries(learner) == ([], False)

    learner.run("start", EXERCISE)
    learner.run("kubectl", "cordon", "worker-1")
    learner.cluster.backend._kill_processes()
    learner.run("cluster", "up")
    learner.run("kubectl", "uncordon", "worker-1")
    assert summaries(learner) == (["kubectl cordon worker-1", "kubectl uncordon worker-1"], True)
