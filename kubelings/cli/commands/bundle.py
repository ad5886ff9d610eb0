"""`bundle`: the offline kit."""

from pathlib import Path
from typing import Annotated

import typer

from kubelings.cli.common import locate_workspace, showing_steps
from kubelings.ui.plain.output import tell

KitFile = Annotated[Path, typer.Argument(metavar="FILE")]


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Make or load a kit for working offline.", no_args_is_help=True)
    for command in (create, load):
        group.command()(command)
    app.add_typer(group, name="bundle")


def create(
    ctx: typer.Context,
    file: KitFile,
    platform: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="linux-64, linux-aarch64, osx-arm64 or osx-64."),
    ] = None,
    backend: Annotated[
        str, typer.Option(metavar="NAME", help="kind, embedded, or auto for all that can be had.")
    ] = "auto",
    python: Annotated[
        list[str] | None,
        typer.Option(metavar="3.N", help="May be repeated. Default: 3.11 to 3.14."),
    ] = None,
) -> None:
    """Pack kubelings, the added courses, the cluster's programs and images into one file."""
    from kubelings.cluster.programs import this_platform
    from kubelings.offline.packing import Packer

    added = [course for course in locate_workspace(ctx).course.courses if course.location]
    with showing_steps() as on_step:
        packer = Packer(platform or this_platform(), on_step, tell)
        kit = packer.create(file, backend, python or [], added)
    tell(
        f"{file} is ready: {file.stat().st_size / 1e6:.0f} MB, for {' and '.join(kit.backends)} on "
        f"{kit.platform}, with Python {', '.join(sorted(kit.pythons))}.\n"
        f"On a machine with no kubelings: python3 {file.name}\n"
        f"On one that has it:             kubelings bundle load {file.name}"
    )


def load(file: KitFile) -> None:
    """Make this machine ready with no network."""
    from kubelings.offline import loading

    with showing_steps() as on_step:
        backends = loading.load(file, on_step, tell)
    start = "kubelings" if len(backends) != 1 else f"kubelings init --backend {backends[0]}"
    tell(f"Ready for {' and '.join(backends)} with no network. To begin, run `{start}`.")
