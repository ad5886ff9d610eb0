"""`progress`: the list of the course, to look through and choose from."""

from typing import Annotated

import typer

from kubelings.cli.commands.watch import has_full_screen, watch
from kubelings.cli.common import Track, locate_workspace
from kubelings.ui.plain.output import show


def register(app: typer.Typer) -> None:
    app.command()(progress)


def progress(
    ctx: typer.Context,
    plain: Annotated[bool, typer.Option("--plain", help="Print the list.")] = False,
    track: Track = None,
) -> None:
    """Browse the course and your progress, and choose an exercise."""
    workspace = locate_workspace(ctx)
    if plain or not has_full_screen():
        from kubelings.ui.plain import listing

        show(listing.as_text(workspace, track))
        return
    from kubelings.ui.tui.launch import choose_in_window

    if chosen := choose_in_window(workspace, track):
        watch(ctx, chosen.id, track=track)
