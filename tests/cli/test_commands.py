"""The contract that scripts rely on: JSON, exit codes and errors."""

import os
import shutil
import subprocess
import sys

import pytest

from kubelings.course.catalogue import Course

EXERCISE = "first-toleration"
EMBEDDED = {"KUBELINGS_BACKEND": "embedded"}


def test_list_needs_no_workspace_and_names_files_that_init_makes(offline_learner):
    listed = offline_learner.json("list")
    assert not offline_learner.root.exists()
    assert next(each for each in listed if each["id"] == EXERCISE) == {
        "id": EXERCISE,
        "course": "builtin",
        "chapter": "taints",
        "title": "Let one pod through a taint",
        "needs": [],
        "done": False,
        "files": ["exercises/first-toleration/pod.yaml"],
    }
    offline_learner.run("init", env=EMBEDDED)
    assert all((offline_learner.root / name).is_file() for each in listed for name in each["files"])


def test_a_track_narrows_the_list(offline_learner):
    ids = [each["id"] for each in offline_learner.json("list", "--track", "scheduling")]
    assert ids == [each.id for each in Course().exercises() if "scheduling" in each.tracks]
    assert EXERCISE in ids and len(ids) < len(Course().by_id)


def test_auto_says_which_backend_and_why(offline_learner, tmp_path):
    said = offline_learner.run("init", env={"PATH": str(tmp_path)}).stderr
    assert "embedded backend, because neither Docker nor Podman answers" in said
    assert offline_learner.json("cluster", "status", expect=1)["backend"] == "embedded"


@pytest.mark.parametrize(
    ("arguments", "code", "said"),
    [
        ("start first-tolerashun", 2, "Did you mean first-toleration"),
        ("list --track gpus", 2, "Did you mean gpu"),
        ("init --backend minikube", 2, "auto, kind, embedded"),
        ("node stop worker2", 2, "worker-2"),
        ("node stop control-plane", 2, "must stay up"),
        ("reset --all", 2, "--yes"),
        ("kubectl --kubeconfig=/elsewhere get pods", 2, "its own cluster"),
        ("kubectl get pods", 3, "kubelings cluster up"),
        ("check", 3, "kubelings cluster up"),
    ],
)
def test_a_mistake_gets_its_cause_and_next_step(offline_learner, arguments, code, said):
    result = offline_learner.run(*arguments.split(), expect=code, env=EMBEDDED)
    assert said in result.stderr and result.stdout == ""


def test_hints_come_one_at_a_time_and_the_solution_changes_no_file(offline_learner):
    shown = [offline_learner.run("hint", EXERCISE, env=EMBEDDED).stdout for _ in range(4)]
    assert [text.split()[1] for text in shown] == ["1", "2", "3", "3"]
    assert "<!--" not in shown[2]
    assert "tolerations:" in offline_learner.run("solution", EXERCISE).stdout
    assert "tolerations" not in offline_learner.file(EXERCISE, "pod.yaml").read_text()
    assert offline_learner.workspace.progress.read().of(EXERCISE).solution_seen


@pytest.mark.parametrize("arguments", ["--help", "list", "hint"])
def test_quick_commands_load_nothing_heavy(offline_learner, arguments):
    env = EMBEDDED | {"PYTHONPROFILEIMPORTTIME": "1"}
    imports = offline_learner.run(arguments, env=env).stderr.splitlines()
    loaded = {line.rpartition("|")[2].strip().partition(".")[0] for line in imports}
    assert "typer" in loaded and not loaded & {"kubernetes", "textual", "starlette", "urllib3"}


def test_exercise_ids_complete():
    words = {"COMP_WORDS": "kubelings start first-tol", "COMP_CWORD": "2"}
    env = os.environ | words | {"_KUBELINGS_COMPLETE": "complete_bash"}
    result = subprocess.run([sys.executable, "-m", "kubelings"], env=env, capture_output=True)
    assert result.stdout.split() == [b"first-toleration"]


def test_start_check_and_reset(learner):
    assert "Your task" in learner.run("start", EXERCISE).stdout
    assert learner.json("check", expect=1)["verdict"] == "unsolved"
    other = learner.json("check", "taint-gpu-node", expect=1)
    assert "kubelings start taint-gpu-node" in other["goals"][0]["detail"]
    path = learner.file(EXERCISE, "pod.yaml")
    solved = Course().find(EXERCISE).solution_folder / "pod.yaml"
    shutil.copyfile(solved, path)
    assert "Solved" in learner.run("check", "--wait", 60).stdout
    learner.run("start", EXERCISE)
    assert path.read_text() == solved.read_text()
    learner.run("reset")
    (kept,) = learner.root.glob(f"backups/*/{EXERCISE}/pod.yaml")
    assert kept.read_text() == solved.read_text() != path.read_text()
    assert learner.json("check", expect=1)["verdict"] == "unsolved"
    assert learner.workspace.progress.read().of(EXERCISE).done
    learner.run("reset", "--all", "--yes")
    assert not any(each["done"] for each in learner.json("list"))
    assert len(list(learner.root.glob("backups/*/progress.json"))) == 1


def test_goals_can_be_read_where_the_locale_has_no_ticks(learner):
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert "Your task" in learner.run("start", "first-toleration", env=ascii_only).stdout
    goals = learner.run("check", env=ascii_only, expect=1).stdout
    assert "x Pod plain-web runs on" in goals and "+ The taints of the nodes" in goals


def test_shell_reads_a_pipe_and_simulated_nodes_have_none(learner):
    assert "worker-1" in learner.run("shell", input="kubectl get nodes\n").stdout
    assert "simulated" in learner.run("node", "shell", "worker-1", expect=2).stderr
