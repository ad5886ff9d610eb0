"""`progress`: the list of the course, to look through and choose from."""

from typing import Annotated

import typer

from kubelings.cli.commands.watch import has_full_screen, watch
from kubelings.cli.common import AsJson, Track, locate_workspace
from kubelings.ui.plain.output import print_json, show


def register(app: typer.Typer) -> None:
    app.command()(progress)


def progress(
    ctx: typer.Context,
    plain: Annotated[bool, typer.Option("--plain", help="Print the list.")] = False,
    track: Track = None,
    as_json: AsJson = False,
) -> None:
    """Browse the course, your strengths and what is due, and choose an exercise or a drill."""
    from kubelings.course.strength import Strengths

    workspace = locate_workspace(ctx)
    if as_json:
        print_json(Strengths.read(workspace).as_json())
        return
    if plain or not has_full_screen():
        from kubelings.ui.plain import listing

        show(listing.as_text(workspace, track))
        show(listing.strengths_as_text(Strengths.read(workspace)))
        return
    from kubelings.ui.tui.launch import choose_in_window

    if chosen := choose_in_window(workspace, track):
        watch(ctx, chosen, track=track)
