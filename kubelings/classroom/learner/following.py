"""Following a class's plan with the courses that this workspace has."""

from collections.abc import Sequence

from kubelings.classroom.protocol import ClassPlan
from kubelings.course.catalogue import BUILT_IN, Course
from kubelings.course.exercise import Exercise
from kubelings.course.study import is_offered
from kubelings.course.workspace import Workspace


def next_in_plan(workspace: Workspace, plan: tuple[str, ...], after: str = "") -> Exercise | None:
    start = plan.index(after) + 1 if after in plan else 0
    progress, backend = workspace.progress.read(), workspace.settings.backend
    for exercise_id in plan[start:] + plan[:start]:
        exercise = workspace.course.by_id.get(exercise_id)
        if exercise and is_offered(exercise, backend) and not progress.of(exercise_id).done:
            return exercise
    return None


def missing_advice(workspace: Workspace, plan: ClassPlan, wanted: Sequence[str]) -> str:
    """Say how to get the wanted exercises, or with none wanted the class's courses.

    Empty if nothing is missing.
    """
    missing = [each for each in wanted if each not in workspace.course.by_id]
    added = {course.name for course in workspace.course.courses}
    courses = [name for name in plan.courses or () if name not in added]
    advice, built_in = [], Course().by_id
    if any(each in built_in for each in missing):
        advice.append(f"Run `kubelings course add {BUILT_IN}`.")
    if courses and (not wanted or any(each not in built_in for each in missing)):
        advice.append(
            f"The class uses the course {' and '.join(courses)}. Get its folder or a kit from "
            "your instructor, and run `kubelings course add DIR`."
        )
    if missing and not advice:
        advice.append(
            "Install the instructor's version of kubelings, or get their course's folder and "
            "run `kubelings course add DIR`."
        )
    return " ".join([f"This workspace lacks {', '.join(missing)}."] * bool(missing) + advice)
