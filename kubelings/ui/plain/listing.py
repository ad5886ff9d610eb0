"""The list of exercises, as text or JSON. Plain printing keeps `list` instant."""

from itertools import groupby

from kubelings.cluster.backend import BackendName
from kubelings.course.workspace import Workspace
from kubelings.kube.objects import Obj


def as_json(workspace: Workspace, track: str | None) -> list[Obj]:
    progress = workspace.progress.read()
    return [
        {
            "id": exercise.id,
            "chapter": exercise.chapter,
            "title": exercise.title,
            "needs": exercise.metadata.needs,
            "done": progress.of(exercise.id).done,
            "files": [workspace.shown_path(exercise, name) for name in exercise.files],
        }
        for exercise in workspace.course.exercises(track)
    ]


def as_text(workspace: Workspace, track: str | None) -> str:
    exercises, progress = workspace.course.exercises(track), workspace.progress.read()
    has_kind = workspace.exists() and workspace.settings.backend is BackendName.KIND
    width = max((len(exercise.id) for exercise in exercises), default=0)
    lines = []
    for chapter, members in groupby(exercises, key=lambda exercise: exercise.chapter):
        lines.append(chapter)
        for exercise in members:
            pointer = ">" if exercise.id == progress.current else " "
            tick = "✓" if progress.of(exercise.id).done else "·"
            needs = " (needs kind)" if exercise.needs_containers and not has_kind else ""
            lines.append(f"{pointer} {tick} {exercise.id:{width}}  {exercise.title}{needs}")
    done = sum(progress.of(exercise.id).done for exercise in exercises)
    return "\n".join([*lines, f"\n{done} of {len(exercises)} done"])
