"""Adding courses to a workspace, and removing them."""

import shlex
from pathlib import Path

from kubelings.course.catalogue import BUILT_IN, Catalogue, Course, holds_course
from kubelings.course.workspace import Workspace
from kubelings.errors import BadInput, did_you_mean


def course_at(source: str) -> Course:
    """Open the course that a user named, as a folder or as `builtin`."""
    return Course() if source == BUILT_IN else Course(Path(source).expanduser().resolve())


def add_command(course: Course) -> str:
    return f"kubelings course add {shlex.quote(course.location or BUILT_IN)}"


def add_course(workspace: Workspace, course: Course) -> int:
    """Add a course, or take in what is new in it. Returns how many files were written.

    Nothing changes unless the course can be read and fits beside the others.
    """
    exercises, courses = course.exercises(), []
    for added in workspace.course.courses:
        is_namesake = added.name == course.name
        if added.root == course.root or (is_namesake and not holds_course(added.root)):
            added = course  # Renamed or moved, it keeps its place.
        elif is_namesake:
            raise BadInput(
                f"This workspace already has a course called {course.name}, from {added.root}.",
                f"Run `kubelings course remove {shlex.quote(course.name)}` first, or give this "
                "one another name in its course.yaml.",
            )
        courses.append(added)
    catalogue = Catalogue(dict.fromkeys([*courses, course]))
    # This raises on a shared id. A course whose folder has gone does not stand in the way.
    present = Catalogue(each for each in catalogue.courses if holds_course(each.root))
    _ = present.exercises(), present.fault_files, present.system_files
    workspace.set_courses(catalogue.courses)
    return workspace.copy_exercise_files(exercises)


def remove_course(workspace: Workspace, name: str) -> Course:
    """Forget a course, whether or not its folder is there. Files and progress are kept."""
    courses = {each.name: each for each in workspace.course.courses}
    if name not in courses:
        advice = did_you_mean(name, list(courses)) or "`kubelings course list` shows them."
        raise BadInput(f'This workspace has no course "{name}".', advice)
    removed = courses.pop(name)
    workspace.set_courses(courses.values())
    return removed
