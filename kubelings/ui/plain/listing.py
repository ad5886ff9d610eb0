"""The lists of exercises and of courses, as text or JSON. Plain printing keeps `list` instant."""

from itertools import groupby
from typing import TYPE_CHECKING

from kubelings.cluster.backend import BackendName
from kubelings.course.workspace import Workspace
from kubelings.errors import BadInput
from kubelings.kube.objects import Obj

if TYPE_CHECKING:
    from kubelings.course.strength import Strengths


def as_json(workspace: Workspace, track: str | None) -> list[Obj]:
    progress = workspace.progress.read()
    return [
        {
            "id": exercise.id,
            "course": exercise.course.name,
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
    has_several = len(workspace.course.courses) > 1
    chapters = groupby(exercises, key=lambda exercise: (exercise.course.name, exercise.chapter))
    for (course, chapter), members in chapters:
        lines.append(f"{chapter} ({course})" if has_several else chapter)
        for exercise in members:
            pointer = ">" if exercise.id == progress.current else " "
            tick = "✓" if progress.of(exercise.id).done else "·"
            needs = " (needs kind)" if exercise.needs_containers and not has_kind else ""
            lines.append(f"{pointer} {tick} {exercise.id:{width}}  {exercise.title}{needs}")
    done = sum(progress.of(exercise.id).done for exercise in exercises)
    return "\n".join([*lines, f"\n{done} of {len(exercises)} done"])


def strengths_as_text(strengths: "Strengths") -> str:
    lines = []
    for heading, rows in (("topic", strengths.topics), ("exam domain", strengths.domains)):
        width = max((len(each.name) for each in rows), default=0)
        lines.append(f"\nStrength by {heading}")
        for each in rows:
            score = "not tried" if each.score is None else f"{each.score:3} of 100"
            lines.append(f"  {each.name:{width}}  {score}")
    if strengths.due:
        lines.append(f"\nDue again: {', '.join(strengths.due)}. Run `kubelings drill --weak`.")
    return "\n".join(lines)


def courses_as_json(workspace: Workspace) -> list[Obj]:
    """Describe each course. One that cannot be read is listed too, with its `problem`."""
    progress, rows = workspace.progress.read(), []
    for course in workspace.course.courses:
        row: Obj = {"name": course.name, "path": str(course.root), "problem": None}
        try:
            exercises, metadata = course.exercises(), course.metadata
        except BadInput as problem:
            rows.append(row | {"problem": str(problem)})
            continue
        rows.append(
            row
            | {
                "title": metadata.title,
                "exercises": len(exercises),
                "done": sum(progress.of(each.id).done for each in exercises),
                "tracks": metadata.tracks,
                "images": metadata.images,
                "addons": list(course.addon_folders),
            }
        )
    return rows


def courses_as_text(workspace: Workspace) -> str:
    lines = []
    for row in courses_as_json(workspace):
        lines.append(f"{row['name']}  {row.get('title', '')}".rstrip())
        details = [row["path"], *(row["problem"] or "").splitlines()]
        if not row["problem"]:
            details.append(f"{row['done']} of {row['exercises']} done")
            details += [f"--track {name}: {about}" for name, about in row["tracks"].items()]
        lines += [f"  {detail}" for detail in details]
    return "\n".join(lines) or "There is no course. `kubelings course add builtin` adds ours."
