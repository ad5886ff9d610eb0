"""A plan: a title and exercises in order. It can only name what each learner already has."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta

from kubelings.classroom.protocol import ClassPlan
from kubelings.classroom.text import is_visible
from kubelings.course.catalogue import BUILT_IN, ExerciseIndex
from kubelings.course.schema import Schema, convert, read_document
from kubelings.errors import BadInput, did_you_mean


class PlanFile(Schema, frozen=True):
    """The file that `class serve --plan` takes."""

    title: str
    exercises: Annotated[
        tuple[str, ...], Meta(min_length=1, description="Ids from `kubelings list`, in order.")
    ]
    version: Literal[1, "1"] = 1


def shipped_plans() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(__file__).parent.glob("workshops/*.yaml"))}


def load_plan(file_or_name: str, course: ExerciseIndex) -> ClassPlan:
    path = Path(file_or_name).expanduser()
    if not path.is_file() and not (path := shipped_plans().get(file_or_name, path)).exists():
        raise BadInput(
            f'There is no plan "{file_or_name}".',
            f"Name a YAML file, or one of ours: {', '.join(shipped_plans())}.",
        )
    document = read_document(path)
    plan = convert(document, PlanFile)
    if not is_visible(plan.title):
        raise document.error(["title"], "title is empty")
    for index, exercise in enumerate(plan.exercises):
        where: list[str | int] = ["exercises", index]
        if exercise not in course.by_id:
            advice = (
                f"{did_you_mean(exercise, list(course.by_id))} If it is in another course, "
                f"add that first: `kubelings course add DIR`, or `{BUILT_IN}` for ours."
            )
            raise document.error(where, f'there is no exercise "{exercise}"', advice.strip())
        if exercise in plan.exercises[:index]:
            raise document.error(where, f"{exercise} is listed twice", "Keep one of the two.")
    return ClassPlan(plan.title, plan.exercises)


def with_courses(plan: ClassPlan, course: ExerciseIndex) -> ClassPlan:
    """Name the added courses that the class draws on, for a learner who lacks one."""
    used = (each for each in course.by_id.values() if each.id in (plan.exercises or [each.id]))
    names = sorted({each.course.name for each in used} - {BUILT_IN})
    return ClassPlan(plan.title, plan.exercises, tuple(names))
