"""Making a workspace, or bringing one up to date."""

import os
from pathlib import Path

from kubelings.cluster.backend import BackendName, OnStep, Step
from kubelings.cluster.choice import choose_backend, open_backend
from kubelings.course.catalogue import Catalogue, Course
from kubelings.course.workspace import Settings, Workspace
from kubelings.errors import BadInput, EnvironmentFailed, did_you_mean

AUTO = "auto"


def initialise(
    workspace: Workspace, on_step: OnStep, backend: str | None = None, course: Path | None = None
) -> int:
    """Make or update a workspace, keeping every edit. Returns how many files were written.

    A course that is given replaces those that the workspace had.
    """
    before = workspace.settings if workspace.exists() else None
    if not before and os.pathsep in str(workspace.root):
        raise BadInput(
            f'The "{os.pathsep}" in {workspace.root} would split KUBECONFIG and PATH.',
            "Name another folder for the workspace with --workspace.",
        )
    if before and not backend:
        name = before.backend
    else:
        name = _resolve(backend or os.environ.get("KUBELINGS_BACKEND") or AUTO, on_step)
    catalogue = Catalogue([Course(course.resolve())]) if course else workspace.course
    exercises = list(catalogue.by_id.values()) if catalogue.courses else []
    if before and before.backend is not name:
        try:
            open_backend(before.backend, workspace.state).down()
        except EnvironmentFailed:
            on_step(Step(f"The {before.backend} cluster cannot be reached, so it is left as it is"))
    courses = {each.name: each.location for each in catalogue.courses}
    settings = Settings(name, courses, before.originals if before else {})
    if settings != before:
        workspace.create(settings)
    return workspace.copy_exercise_files(exercises)


def ensure_workspace(workspace: Workspace, on_step: OnStep) -> Workspace:
    if not workspace.exists():
        initialise(workspace, on_step)
        on_step(Step(f"Made a workspace in {workspace.root}"))
    return workspace


def _resolve(wanted: str, on_step: OnStep) -> BackendName:
    choices = [AUTO, *BackendName]
    if wanted not in choices:
        raise BadInput(f'There is no backend "{wanted}".', did_you_mean(wanted, choices))
    if wanted != AUTO:
        return BackendName(wanted)
    name, why = choose_backend()
    on_step(Step(f"Using the {name} backend, because {why}"))
    return name
