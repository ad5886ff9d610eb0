"""`watch`: the course itself."""

from typing import Annotated

import typer

from kubelings.cli.common import AsJson, OptionalId, Track, locate_workspace, open_workspace
from kubelings.errors import BadInput


def register(app: typer.Typer) -> None:
    app.command()(watch)


def watch(
    ctx: typer.Context,
    exercise_id: OptionalId = None,
    plain: Annotated[bool, typer.Option("--plain", help="Print scrolling text.")] = False,
    as_json: AsJson = False,
    track: Track = None,
) -> None:
    """Teach: show an exercise, and check it as you work."""
    from kubelings.cli.plain import watch_plainly
    from kubelings.course.study import current_exercise

    if plain and as_json:
        raise BadInput("--plain and --json cannot be combined.", "Choose one.")
    named = locate_workspace(ctx).course.find(exercise_id) if exercise_id else None
    workspace = open_workspace(ctx)
    exercise = named or current_exercise(workspace, track)
    watch_plainly(workspace, exercise, track, as_json=as_json)
