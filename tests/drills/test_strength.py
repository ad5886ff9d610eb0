"""Scores, the spacing rule, and choosing by them."""

import shutil
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from kubelings.course.progress import Attempt, DrillAttempt
from kubelings.course.setup import initialise
from kubelings.course.strength import Result, Strength, Strengths
from kubelings.modes.drilling import topic_finished_by, weakest_topic
from tests.harness import quietly

START = datetime(2026, 1, 1, tzinfo=UTC)
SOLVED = "2026-01-01T00:00:00Z"


@pytest.fixture
def workspace(offline_learner):
    initialise(offline_learner.workspace, quietly, "embedded")
    return offline_learner.workspace


@pytest.mark.parametrize(
    ("attempt", "faults", "score"),
    [
        (Attempt(SOLVED), 1, 100),
        (Attempt(SOLVED, hints=3), 1, 40),
        (Attempt(SOLVED, hints=3), 3, 80),
        (Attempt(SOLVED, hints=1, risks=["downtime"]), 1, 55),
        (Attempt(SOLVED, solution_seen=True), 1, 10),
        (Attempt(SOLVED, hints=9), 1, 0),
        (Attempt(hints=1), 1, 0),
    ],
)
def test_help_and_risks_lower_a_score(attempt, faults, score):
    assert Result(attempt, START, faults).score == score


@pytest.mark.parametrize(
    ("good_days", "poor_days", "due_day"),
    [([0], [], 1), ([0, 0.5], [], 1), ([0, 1], [], 4), ([0, 1, 4], [], 11), ([0, 1], [2], 2)],
)
def test_the_interval_grows_only_with_a_good_result_that_was_due(good_days, poor_days, due_day):
    days = [(day, 0) for day in good_days] + [(day, 3) for day in poor_days]
    results = [Result(Attempt(SOLVED, hints), START + timedelta(day)) for day, hints in days]
    assert Strength("gpu", results).due_at == START + timedelta(due_day)


def test_exercises_and_drills_both_count_and_the_weakest_that_is_due_comes_first(workspace):
    with workspace.progress.changing() as progress:
        progress.exercises["first-toleration"] = Attempt(SOLVED)
        progress.exercises["first-pod"] = Attempt(SOLVED, solution_seen=True)
        progress.drills = [DrillAttempt(SOLVED, hints=2, faults=["claim-name"], topics=["storage"])]
    strengths = Strengths.read(workspace)
    assert strengths.due == ["basics", "storage", "scheduling"]
    assert {each.name: each.score for each in strengths.domains}["cka/storage"] == 60
    assert weakest_topic(workspace) == "storage"  # There is no fault about the basics.


def test_released_progress_gives_strengths_and_is_left_as_it_was(workspace):
    [released] = (Path(__file__).parents[1] / "course_files/version-1").rglob("progress.json")
    shutil.copyfile(released, workspace.progress.path)
    assert any(each.score is not None for each in Strengths.read(workspace).topics)
    assert workspace.progress.path.read_bytes() == released.read_bytes()


def test_a_drill_is_offered_once_a_chapters_last_exercise_is_solved(workspace):
    first, *_, last = workspace.course.select("taints")
    assert topic_finished_by(workspace, last) is None
    with workspace.progress.changing() as progress:
        progress.record_pass(first.id)
        progress.record_pass(last.id)
    assert [topic_finished_by(workspace, each) for each in (first, last)] == [None, "scheduling"]
