"""The harness for learners' programs, which really runs them."""

from dataclasses import replace

import pytest

from kubelings.checking import CheckError, Program
from kubelings.course.catalogue import Course
from kubelings.engine.exercise_task import ExerciseTask
from kubelings.engine.scene_builder import SceneBuilder


def test_only_the_latest_whole_trial_counts(cluster):
    task = ExerciseTask(cluster.workspace, Course().by_id["write-a-controller"])
    task.folder.mkdir(parents=True, exist_ok=True)
    scene = SceneBuilder(cluster, task)
    program = Program("mine.py", ["exits"], lambda scene, run: {"exits": run()})

    def verdict():
        [goal] = program.goals(scene.snapshot())
        return goal.met, goal.detail

    not_run = (False, "not run yet: save a change to it")
    assert verdict() == not_run
    for source, expected in (
        ("1 / 0", (False, "ZeroDivisionError: division by zero")),
        ("", (True, "seen in its last run")),
    ):
        (task.folder / "mine.py").write_text(source)
        program.on_save(scene)
        assert verdict() == expected
    with pytest.raises(CheckError, match="differ on"):
        replace(program, trial=lambda scene, run: {"exist": ""}).on_save(scene)
    assert verdict() == not_run
