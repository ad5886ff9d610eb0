"""What `dev check` proves: exercises, chapters, faults, systems and drills, by name."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from kubelings.authoring.drill_proofs import drill_claims, fault_claims, system_claims
from kubelings.authoring.proving import Claim, ClaimResult, prove, prove_claims
from kubelings.authoring.rehearsal import Rehearsal
from kubelings.course.catalogue import ExerciseIndex, FaultFile, built_in_root
from kubelings.course.drill import DrillRequest
from kubelings.course.exercise import Exercise
from kubelings.engine.drills.library import fault_class

ALL_DRILLS = "drills"


@dataclass(frozen=True)
class Subject:
    id: str
    course_root: Path
    needs_containers: bool
    prove: Callable[[Rehearsal, Sequence[str]], Iterator[ClaimResult]]


def select(course: ExerciseIndex, names: Sequence[str], seed: int) -> list[Subject]:
    """With no names, every exercise and fault, and the systems that come with them."""
    if not names:
        return [*map(_exercise, course.exercises()), *_drill_parts(course, seed)]
    return [subject for name in names for subject in _named(course, name, seed)]


def _named(course: ExerciseIndex, name: str, seed: int) -> list[Subject]:
    chapters = ((each.id, each.chapter, each.chapter_folder) for each in course.by_id.values())
    if not any(name in names for names in chapters):
        files = course.fault_files.values()
        if request := DrillRequest.parse(name):
            root = next((_root_of(file) for file in files), built_in_root())
            return [_of_claims(name, root, lambda stage: drill_claims(stage, request))]
        topic = {file.id for file in files if name == f"{ALL_DRILLS}/{file.topic}"}
        parts = _drill_parts(course, seed)
        if found := [each for each in parts if name in (ALL_DRILLS, each.id) or each.id in topic]:
            return found
    return list(map(_exercise, course.select(name)))


def _drill_parts(course: ExerciseIndex, seed: int) -> Iterator[Subject]:
    roots = set(map(_root_of, course.fault_files.values()))
    for name, path in course.system_files.items():
        if path.parents[2] in roots:
            yield _system(name, path.parents[2], seed)
    yield from (_fault(file, seed) for file in course.fault_files.values())


def _exercise(exercise: Exercise) -> Subject:
    return Subject(
        exercise.id,
        exercise.course_root,
        exercise.needs_containers,
        lambda stage, only: prove(stage, exercise, *only),
    )


def _system(name: str, root: Path, seed: int) -> Subject:
    return _of_claims(name, root, lambda stage: system_claims(stage, name, seed))


def _fault(file: FaultFile, seed: int) -> Subject:
    needs = fault_class(file).needs_containers
    return _of_claims(file.id, _root_of(file), lambda stage: fault_claims(stage, file, seed), needs)


def _of_claims(
    name: str, root: Path, claims: Callable[[Rehearsal], Iterator[Claim]], needs: bool = False
) -> Subject:
    return Subject(name, root, needs, lambda stage, only: prove_claims(claims(stage), only))


def _root_of(file: FaultFile) -> Path:
    return file.path.parents[3]
