"""What is stored survives upgrades and damage."""

import shutil
from pathlib import Path

import pytest

from kubelings.course.catalogue import Course
from kubelings.course.setup import initialise
from kubelings.course.workspace import Workspace
from tests.harness import quietly

EXERCISE = "first-toleration"


@pytest.fixture
def learner(offline_learner):
    initialise(offline_learner.workspace, quietly, "embedded")
    with offline_learner.workspace.progress.changing() as progress:
        progress.record_pass(EXERCISE)
    return offline_learner


def done(learner):
    return [each["id"] for each in learner.json("list") if each["done"]]


def test_init_again_keeps_edits_refreshes_the_unedited_and_adds_the_new(tmp_path):
    course, workspace = tmp_path / "course", Workspace(tmp_path / "workspace")
    files = course / "exercises/01_a/one/files"
    files.mkdir(parents=True)
    (files.parent / "exercise.yaml").write_text("{title: One, order: 1}")
    for name in ("edited", "untouched"):
        (files / name).write_text("first")
    initialise(workspace, quietly, "embedded", course)
    mine = workspace.root / "exercises/one"
    (mine / "edited").write_text("mine")
    for name in ("edited", "untouched", "new"):
        (files / name).write_text("second")
    assert initialise(workspace, quietly) == 2
    assert {path.name: path.read_text() for path in mine.iterdir()} == {
        "edited": "mine",
        "untouched": "second",
        "new": "second",
    }
    backup = workspace.restore_files(Course(course).exercises())
    assert (backup / "one/edited").read_text() == "mine"
    assert (mine / "edited").read_text() == "second"


def test_the_workspace_is_the_named_then_the_enclosing_then_the_default(learner, monkeypatch):
    monkeypatch.chdir(learner.root / "exercises")
    assert Workspace.locate().root == learner.root
    monkeypatch.chdir("/")
    assert Workspace.locate().root == (Path.home() / "kubelings-workspace").resolve()
    monkeypatch.setenv("KUBELINGS_WORKSPACE", "/from-variable")
    assert Workspace.locate().root == Path("/from-variable")
    assert Workspace.locate(Path("/from-flag")).root == Path("/from-flag")


@pytest.mark.parametrize("damage", ["", '{"version": 1, "exer', '{"version": 1, "exercises": 3}'])
def test_a_damaged_progress_file_loses_nothing(learner, damage):
    (learner.workspace.state / "progress.json").write_text(damage)
    assert done(learner) == [EXERCISE]
    learner.run("hint", EXERCISE)
    assert learner.run("list").stderr == ""
    assert done(learner) == [EXERCISE]


def test_progress_from_a_newer_version_is_refused_and_kept(learner):
    path = learner.workspace.state / "progress.json"
    path.write_text('{"version": 99}')
    assert "newer kubelings" in learner.run("hint", expect=3).stderr
    assert path.read_text() == '{"version": 99}'


def test_the_first_stored_formats_still_open(offline_learner):
    shutil.copytree(Path(__file__).with_name("version-1"), offline_learner.workspace.state)
    assert done(offline_learner) == ["taint-gpu-node"]
    assert offline_learner.run("hint").stdout.startswith("Hint 3 of 3")
    assert offline_learner.workspace.progress.read().of("since-removed").done


def test_progress_keeps_fields_that_a_later_release_added(learner):
    first, copy = (learner.workspace.state / f"progress{each}.json" for each in ("", ".copy"))
    copy.write_text(copy.read_text().replace('"hints"', '"due": "soon", "hints"'))
    first.write_text("damaged")
    with learner.workspace.progress.changing() as progress:
        progress.at(EXERCISE).hints = 2
    assert '"due": "soon"' in first.read_text() and first.read_text() == copy.read_text()
