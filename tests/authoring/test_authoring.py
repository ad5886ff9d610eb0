"""`dev new` and `dev check`, which must be able to fail."""

import pytest

from kubelings.authoring.proving import prove
from kubelings.authoring.rehearsal import rehearsal
from kubelings.authoring.scaffold import scaffold
from kubelings.course.catalogue import Course
from kubelings.course.metadata import read_exercise_metadata
from kubelings.errors import BadFile, BadInput
from scripts import exam_map, schemas
from tests.harness import quietly


def test_an_author_gets_from_nothing_to_a_passing_check(learner, tmp_path):
    here = {"cwd": tmp_path}
    learner.run("dev", "new", "my-first", "--chapter", "01_start", "--course", "my-course", **here)
    proof = learner.run("dev", "check", "my-first", "--course", "my-course", **here).stdout
    assert proof.endswith("1 passed, 0 failed, 0 skipped\n") and proof.count("  ok ") == 6
    assert not learner.workspace.progress.read().exercises
    assert "are code" in learner.run("init", "--course", "my-course", **here).stderr
    assert [each["id"] for each in learner.json("list")] == ["my-first"]


CHECK, TRIALS = "checks/01_start/one.py", "tests/exercises/01_start/one.yaml"
FOLDER = "exercises/01_start/one"


@pytest.mark.parametrize(
    ("file", "old", "new", "claim", "problem"),
    [
        (CHECK, '    yield cluster.nodes_keep("labels")\n', "", "wrong: labels", "it passed"),
        (CHECK, "pod.is_running()", "pod.obj['oops']", "text", "one.py:12: KeyError"),
        (f"{FOLDER}/lesson.md", "describe pod", "describe pots", "text", "lesson.md:3: it failed"),
        (f"{FOLDER}/hints.md", "## Hint 3", "", "is well formed", "needs 3 hints"),
        (f"{FOLDER}/scene.yaml", "apply:", "aply:", "text", 'scene.yaml:5: unknown step "aply"'),
        (TRIALS, "    fails: labels", "    fail: labels", "is well formed", "Did you mean fails"),
    ],
    ids=["shortcut", "crash", "command", "hints", "step", "trial"],
)
def test_a_flaw_is_found(shared_embedded, tmp_path, file, old, new, claim, problem):
    scaffold(tmp_path, "one", None)
    (tmp_path / file).write_text((tmp_path / file).read_text().replace(old, new))
    course = Course(tmp_path)
    with rehearsal(shared_embedded.workspace, course, quietly) as stage:
        (finding,) = prove(stage, course.find("one"), claim)
    assert finding.claim.startswith(claim) and problem in finding.problem


def test_new_exercises_join_or_open_chapters_and_overwrite_nothing(tmp_path):
    for name, chapter in (("b", None), ("a", None), ("c", "storage")):
        scaffold(tmp_path, name, chapter)
    placed = [(each.chapter_folder, each.id) for each in Course(tmp_path).exercises()]
    assert placed == [("01_start", "b"), ("01_start", "a"), ("02_storage", "c")]
    for name, cause in (("a", "already has"), ("../Up", "cannot be an id")):
        with pytest.raises(BadInput, match=cause):
            scaffold(tmp_path, name, None)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("title: A\norder: 1\nneed: []\n", ':3: unknown field "need"\nDid you mean needs?'),
        ("title: A\norder: first\n", ":2: order must be a whole number"),
        ("order: 1\n", ":1: title is missing"),
        ("title: A\norder: 1\nneeds:\n  - docker\n", ':4: each item of needs cannot be "docker"'),
        (
            "title: A\norder: 1\nexams:\n  cka: pods\n",
            ':4: cka has no domain "pods"\nChoose from: arch',
        ),
        ("title: A\norder: 1\ntracks: [gpus]\n", ':3: there is no track "gpus"\nDid you mean gpu?'),
        ("title: A\norder: 1\nscope: namespaced\n", "Did you mean namespace?"),
        ("title: A\norder: 1\nhold: 61\n", ":3: hold must be a number <= 60"),
        ("title: ''\norder: 1\n", ":1: title is empty"),
    ],
)
def test_metadata_errors_are_precise(tmp_path, text, said):
    (tmp_path / "exercise.yaml").write_text(text)
    with pytest.raises(BadFile) as error:
        read_exercise_metadata(tmp_path / "exercise.yaml", Course().metadata)
    assert said in str(error.value)


def test_the_exam_page_is_current():
    assert exam_map.PAGE.read_text("utf-8") == exam_map.page(), "run scripts/exam_map.py"


def test_the_schemas_are_current():
    stored = {path: path.read_text("utf-8") for path in schemas.FOLDER.iterdir()}
    assert stored == schemas.files(), "run scripts/schemas.py"


def test_new_files_point_editors_at_schemas_inside_the_course(tmp_path):
    links = {}
    for path in scaffold(tmp_path, "one", None):
        if (line := path.read_text().partition("\n")[0]).startswith("# yaml-language-server"):
            links[path.name] = (path.parent / line.partition("$schema=")[2]).resolve()
    for name, kind in (("course", "course"), ("exercise", "exercise"), ("one", "trials")):
        assert links[f"{name}.yaml"] == tmp_path / f"schemas/{kind}.schema.json"
        assert links[f"{name}.yaml"].is_file()
