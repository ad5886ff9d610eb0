"""Writing a small working exercise for an author to change."""

import re
from pathlib import Path

from kubelings.course.catalogue import Course, holds_course
from kubelings.course.exercise import Exercise, files_under
from kubelings.errors import BadInput

_TEMPLATE = Path(__file__).with_name("template")
_ID = re.compile(r"[a-z0-9]+(-[a-z0-9]+)*")
_CHAPTER = re.compile(r"(\d\d_)?([a-z][a-z0-9-]*)")


def scaffold(root: Path, exercise_id: str, chapter: str | None) -> list[Path]:
    """Returns the files that it wrote. With no chapter, the exercise joins the last."""
    if not _ID.fullmatch(exercise_id):
        raise BadInput(f'"{exercise_id}" cannot be an id.', "Use a-z, digits and single dashes.")
    existing = Course(root).exercises() if holds_course(root) else []
    if any(each.id == exercise_id for each in existing):
        raise BadInput(f"{root} already has an exercise {exercise_id}.", "Choose another id.")
    exercise = Exercise(root, _chapter_folder(chapter, existing), exercise_id)
    orders = [each.metadata.order for each in existing if each.chapter == exercise.chapter]
    title = exercise_id.replace("-", " ").capitalize()
    sources = {
        exercise.check_file: _TEMPLATE / "check.py",
        exercise.trials_file: _TEMPLATE / "trials.yaml",
    }
    for part, folder in (("exercise", exercise.folder), ("solution", exercise.solution_folder)):
        sources |= {folder / name: path for name, path in files_under(_TEMPLATE / part).items()}
    contents = {path: source.read_text("utf-8") for path, source in sources.items()}
    metadata = f'title: "{title}"\norder: {max(orders, default=0) + 10}\n'
    contents[exercise.folder / "exercise.yaml"] = metadata
    if taken := next((path for path in contents if path.exists()), None):
        raise BadInput(f"{taken} is in the way.", "Move it, or choose another id.")
    for path, content in contents.items():
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content, "utf-8")
    return sorted(contents)


def _chapter_folder(chapter: str | None, existing: list[Exercise]) -> str:
    if chapter is None:
        return existing[-1].chapter_folder if existing else "01_start"
    if not (parts := _CHAPTER.fullmatch(chapter)):
        raise BadInput(
            f'"{chapter}" cannot be a chapter.', "Write it as `storage` or `03_storage`."
        )
    if known := next((each for each in existing if each.chapter == parts[2]), None):
        return known.chapter_folder
    last = int(existing[-1].chapter_folder.partition("_")[0]) if existing else 0
    return chapter if parts[1] else f"{last + 1:02}_{chapter}"
