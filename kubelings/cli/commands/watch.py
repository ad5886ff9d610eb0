"""`watch`: the course itself."""

import os
from typing import Annotated

import typer

from kubelings.cli.common import AsJson, OptionalId, Track, find_assignment, open_workspace
from kubelings.errors import BadInput


def register(app: typer.Typer) -> None:
    app.command()(watch)


def watch(
    ctx: typer.Context,
    exercise_id: OptionalId = None,
    plain: Annotated[bool, typer.Option("--plain", help="Print scrolling text.")] = False,
    as_json: AsJson = False,
    track: Track = None,
    blind: Annotated[
        bool | None,
        typer.Option(
            "--blind/--no-blind",
            show_default=False,
            help="Hide every exercise's goals and reasons, or from now on not even an incident's.",
        ),
    ] = None,
) -> None:
    """Teach: show an exercise, and check it as you work."""
    from kubelings.classroom.entry import link_for
    from kubelings.course.study import current_exercise
    from kubelings.modes.practice import Practice

    if plain and as_json:
        raise BadInput("--plain and --json cannot be combined.", "Choose one.")
    named = find_assignment(ctx, exercise_id) if exercise_id else None
    workspace = open_workspace(ctx)
    exercise = named or current_exercise(workspace, track)
    link = link_for(workspace)
    mode = Practice(workspace, track, blind, is_watching=not as_json, as_json=as_json)
    if plain or as_json or not has_full_screen():
        from kubelings.ui.plain.watch import watch_plainly

        watch_plainly(mode, exercise, link)
    else:
        from kubelings.ui.tui.launch import watch_in_window

        watch_in_window(mode, exercise, link)


def has_full_screen() -> bool:
    is_capable = os.environ.get("TERM", "") not in ("", "dumb", "unknown")
    # Textual draws on stderr.
    return is_capable and all(map(os.isatty, (0, 1, 2)))
