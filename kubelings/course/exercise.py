"""One exercise, spread over a course's exercises/, solutions/, checks/ and tests/ folders."""

import re
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path

from kubelings.course.metadata import (
    CONTAINERS,
    COURSE_FILE,
    CourseMetadata,
    ExerciseMetadata,
    read_exercise_metadata,
)
from kubelings.errors import BadFile

ANSWERS = "answers.yaml"
SOLVE_SCRIPT = "solve.sh"
_HINT_HEADING = re.compile(r"^## Hint \d+ *$", re.MULTILINE)
_COMMENT = re.compile(r"^ *<!--.*?--> *\n?", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Exercise:
    course_root: Path
    chapter_folder: str  # Such as `03_taints`.
    id: str
    course: CourseMetadata = field(compare=False, repr=False)

    @cached_property
    def metadata(self) -> ExerciseMetadata:
        return read_exercise_metadata(self.folder / "exercise.yaml", self.course)

    @property
    def title(self) -> str:
        return self.metadata.title

    @property
    def chapter(self) -> str:
        return self.chapter_folder.partition("_")[2]

    @property
    def needs_containers(self) -> bool:
        return CONTAINERS in self.metadata.needs

    @property
    def is_from_first_format(self) -> bool:
        """Whether its course has no course.yaml, and so was written before the general guards."""
        return not (self.course_root / COURSE_FILE).exists()

    @property
    def tracks(self) -> list[str]:
        return [*self.metadata.tracks, *self.metadata.exams]

    @property
    def folder(self) -> Path:
        return self.course_root.joinpath("exercises", self.chapter_folder, self.id)

    @property
    def solution_folder(self) -> Path:
        return self.course_root.joinpath("solutions", self.chapter_folder, self.id)

    @property
    def check_file(self) -> Path:
        return self.course_root.joinpath("checks", self.chapter_folder, f"{self.id}.py")

    @property
    def trials_file(self) -> Path:
        return self.course_root.joinpath("tests/exercises", self.chapter_folder, f"{self.id}.yaml")

    @cached_property
    def files(self) -> dict[str, Path]:
        """The originals of the files that the learner edits, by name."""
        return files_under(self.folder / "files")

    @property
    def manifests(self) -> list[str]:
        """The files that are applied when saved."""
        skipped = (ANSWERS, *self.metadata.unapplied)
        return [name for name in self.files if name.endswith(".yaml") and name not in skipped]

    @property
    def lesson(self) -> str:
        link = self.metadata.docs and f"\n\nRead more: <{self.metadata.docs}>"
        return _for_learners(self.source("lesson.md")) + link

    @property
    def debrief(self) -> str:
        return _for_learners(self.source("debrief.md"))

    @property
    def hints(self) -> list[str]:
        return [_for_learners(hint) for hint in _HINT_HEADING.split(self.source("hints.md"))[1:]]

    @property
    def solution(self) -> str:
        """The solved files and the solving script, as Markdown."""
        parts = []
        for name, path in files_under(self.solution_folder).items():
            heading = "Commands, from the exercise's folder" if name == SOLVE_SCRIPT else name
            body = path.read_text("utf-8-sig", errors="replace").strip()
            parts.append(f"**{heading}**\n\n```{path.suffix.lstrip('.')}\n{body}\n```")
        return "\n\n".join(parts)

    def source(self, name: str) -> str:
        """Read a text, with the comments that tell `dev check` what its commands should do."""
        try:
            return (self.folder / name).read_text("utf-8-sig")
        except (OSError, UnicodeDecodeError):
            raise BadFile(str(self.folder / name), None, "is missing, or is not UTF-8") from None


def files_under(folder: Path) -> dict[str, Path]:
    found = sorted(folder.rglob("*")) if folder.is_dir() else []
    return {
        path.relative_to(folder).as_posix(): path
        for path in found
        if path.is_file() and path.suffix != ".pyc"
    }


def _for_learners(markdown: str) -> str:
    return _COMMENT.sub("", markdown).strip()
