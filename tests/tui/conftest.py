import shutil
from pathlib import Path

import pytest

from kubelings.cluster.packages import cache_dir
from kubelings.course.setup import initialise
from tests.harness import quietly

COURSE = Path(__file__).with_name("course")


@pytest.fixture(autouse=True)
def plain_surroundings(tmp_path, monkeypatch):
    """Bash with a bare prompt, and none of the developer's settings or history."""
    home = tmp_path / "home"
    home.mkdir()
    (home / ".bashrc").write_text("PROMPT_COMMAND=\"PS1='$ '\"\n")
    (home / ".hushlogin").touch()
    monkeypatch.setenv("KUBELINGS_CACHE_DIR", str(cache_dir()))
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.setenv("SHELL", shutil.which("bash"))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    for name in ("NO_COLOR", "COLORFGBG", "KUBELINGS_THEME", "VISUAL", "EDITOR", "TMUX"):
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def student(learner):
    """On the shared cluster, taking this folder's small course."""
    initialise(learner.workspace, quietly, course=COURSE)
    return learner


@pytest.fixture
def incident_student(student, tmp_path):
    """Taking the same course, with `let-it-in` made an incident."""
    course = shutil.copytree(COURSE, tmp_path / "incidents" / COURSE.name)
    with (course / "exercises/01_taints/let-it-in/exercise.yaml").open("a") as metadata:
        metadata.write("incident: true\n")
    initialise(student.workspace, quietly, course=course)
    return student


@pytest.fixture
def offline_student(offline_learner):
    initialise(offline_learner.workspace, quietly, "embedded", COURSE)
    return offline_learner
