"""Commands that need no cluster: `init`, `list`, `hint` and `solution`."""

from pathlib import Path
from typing import Annotated

import typer

from kubelings.classroom import reporter_for
from kubelings.cli.common import AsJson, OptionalId, Track, locate_workspace, open_workspace
from kubelings.ui.plain.output import print_json, tell


def register(app: typer.Typer) -> None:
    app.command()(init)
    app.command("list")(list_exercises)
    app.command()(hint)
    app.command()(solution)


def init(
    ctx: typer.Context,
    folder: Annotated[Path | None, typer.Argument(metavar="[DIR]")] = None,
    backend: Annotated[
        str | None, typer.Option(metavar="NAME", help="auto, kind or embedded.")
    ] = None,
    course: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Use a third party's course.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Trust the course.")] = False,
) -> None:
    """Make a workspace, or add what is new to one. Edits are kept."""
    import sys

    from kubelings.course.setup import initialise
    from kubelings.course.workspace import Workspace

    workspace = Workspace(folder) if folder else locate_workspace(ctx)
    if course:
        tell(
            f"The checks and scripts in {course} are code. They run as you, with access to "
            "your files, so use only a course that you trust."
        )
        if not yes and sys.stdin.isatty() and not typer.confirm("Use it?", err=True):
            raise typer.Exit(1)
    added = initialise(workspace, lambda step: tell(f"{step.text}."), backend, course)
    tell(f"{workspace.root} is ready: {workspace.settings.backend} backend, {added} files added.")
    if Workspace.locate().root != workspace.root:
        tell("To begin, go there and run `kubelings`.")
    else:
        tell("To begin, run `kubelings`.")


def list_exercises(ctx: typer.Context, as_json: AsJson = False, track: Track = None) -> None:
    """List the exercises, and which are done."""
    from kubelings.ui.plain import listing

    workspace = locate_workspace(ctx)
    if as_json:
        print_json(listing.as_json(workspace, track))
    else:
        print(listing.as_text(workspace, track))


def hint(ctx: typer.Context, exercise_id: OptionalId = None) -> None:
    """Show the next hint."""
    from kubelings.course import study

    workspace = open_workspace(ctx)
    exercise = study.named_or_current(workspace, exercise_id)
    shown = study.next_hint(workspace, exercise)
    if reporter := reporter_for(workspace):
        reporter.took_hint(exercise.id)
    print(f"Hint {shown.number} of {shown.total}\n\n{_unfenced(shown.text)}")


def solution(ctx: typer.Context, exercise_id: OptionalId = None) -> None:
    """Reveal the solution. Your files are left as they are."""
    from kubelings.course import study

    workspace = open_workspace(ctx)
    exercise = study.named_or_current(workspace, exercise_id)
    markdown = study.reveal_solution(workspace, exercise)
    if reporter := reporter_for(workspace):
        reporter.saw_solution(exercise.id)
    print(_unfenced(markdown))


def _unfenced(markdown: str) -> str:
    """Markdown reads well enough as it is, and rendering it would triple the wait."""
    lines = (line for line in markdown.splitlines() if not line.startswith("```"))
    return "\n".join(line.strip("*") if line.startswith("**") else line for line in lines)
