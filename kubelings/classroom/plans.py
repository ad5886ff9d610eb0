"""A plan: a title and exercises in order. It can only name what each learner already has."""

from pathlib import Path

from kubelings.classroom.protocol import LONGEST_TITLE, Plan
from kubelings.classroom.text import is_visible, one_line
from kubelings.course.catalogue import ExerciseIndex
from kubelings.course.yaml_files import read_documents
from kubelings.errors import BadFile, BadInput, did_you_mean

_FIELDS = ("version", "title", "exercises")
_SHAPE = "A plan has a `title`, and `exercises`: a list of ids from `kubelings list`."


def shipped_plans() -> dict[str, Path]:
    return {path.stem: path for path in sorted(Path(__file__).parent.glob("workshops/*.yaml"))}


def load_plan(file_or_name: str, course: ExerciseIndex) -> Plan:
    path = Path(file_or_name).expanduser()
    if not path.is_file() and not (path := shipped_plans().get(file_or_name, path)).exists():
        raise BadInput(
            f'There is no plan "{file_or_name}".',
            f"Name a YAML file, or one of ours: {', '.join(shipped_plans())}.",
        )
    documents = read_documents(path)
    if len(documents) != 1 or not isinstance(documents[0].value, dict):
        raise BadFile(str(path), None, "is not a plan", _SHAPE)
    document, fields = documents[0], documents[0].value
    for name in fields:
        if name not in _FIELDS:
            raise document.error([name], f'"{name}" is not part of a plan', _SHAPE)
    if str(fields.get("version", 1)) != "1":
        raise document.error(["version"], "only version 1 is known", "Upgrade kubelings.")
    title, exercises = fields.get("title"), fields.get("exercises")
    if not isinstance(title, str) or not is_visible(title):
        raise document.error(["title"], "the title must be text", _SHAPE)
    if not isinstance(exercises, list) or not exercises:
        raise document.error(["exercises"], "there is no list of exercises", _SHAPE)
    for index, exercise in enumerate(exercises):
        where: list[str | int] = ["exercises", index]
        if not isinstance(exercise, str):
            raise document.error(where, "this is not an exercise's id", _SHAPE)
        if exercise not in course.by_id:
            advice = did_you_mean(exercise, list(course.by_id)) or _SHAPE
            raise document.error(where, f'there is no exercise "{exercise}"', advice)
        if exercise in exercises[:index]:
            raise document.error(where, f"{exercise} is listed twice", "Keep one of the two.")
    return Plan(one_line(title, LONGEST_TITLE), tuple(exercises))
