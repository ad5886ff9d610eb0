"""The exercises of a course, found by looking at its folders."""

from functools import cached_property
from pathlib import Path

from kubelings.course.exams import TRACKS
from kubelings.course.exercise import Exercise
from kubelings.errors import BadInput, did_you_mean

_METADATA_FILES = "exercises/[0-9]*_*/*/exercise.yaml"


def holds_course(folder: Path) -> bool:
    return any(folder.glob(_METADATA_FILES))


def built_in_root() -> Path:
    package = Path(__file__).resolve().parent.parent
    return package / "_course" if (package / "_course").is_dir() else package.parent


class Course:
    def __init__(self, root: Path | None = None) -> None:
        self.root = root or built_in_root()

    @cached_property
    def by_id(self) -> dict[str, Exercise]:
        """In no useful order, but without reading any exercise's files."""
        found: dict[str, Exercise] = {}
        for path in sorted(self.root.glob(_METADATA_FILES)):
            exercise = Exercise(self.root, *path.parts[-3:-1])
            if twin := found.get(exercise.id):
                raise BadInput(
                    f"{twin.folder} and {exercise.folder} have the same id.", "Rename one of them."
                )
            found[exercise.id] = exercise
        if not found:
            raise BadInput(
                f"{self.root} holds no course.",
                "It needs exercises/NN_chapter/ID/exercise.yaml. `kubelings dev new` makes one.",
            )
        return found

    @cached_property
    def addon_folders(self) -> dict[str, Path]:
        """The course's `addons/NAME/` folders, by name."""
        return {
            path.name: path for path in sorted(self.root.glob("addons/[!._]*")) if path.is_dir()
        }

    def exercises(self, track: str | None = None) -> list[Exercise]:
        """In teaching order."""
        if track and track not in TRACKS:
            raise BadInput(f'There is no track "{track}".', did_you_mean(track, TRACKS))
        ordered = sorted(self.by_id.values(), key=_place)
        return [exercise for exercise in ordered if not track or track in exercise.tracks]

    def find(self, exercise_id: str) -> Exercise:
        if exercise := self.by_id.get(exercise_id):
            return exercise
        advice = f"{did_you_mean(exercise_id, list(self.by_id))} `kubelings list` shows them all."
        raise BadInput(f'There is no exercise "{exercise_id}".', advice.strip())

    def select(self, name: str) -> list[Exercise]:
        """One exercise, or a whole chapter."""
        chapter = [
            each for each in self.by_id.values() if name in (each.chapter, each.chapter_folder)
        ]
        return sorted(chapter, key=_place) or [self.find(name)]


def _place(exercise: Exercise) -> tuple[str, int, str]:
    return exercise.chapter_folder, exercise.metadata.order, exercise.id
