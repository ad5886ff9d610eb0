"""`cluster` and `node`."""

import os
import sys
from typing import Annotated

import typer

from kubelings.cli.common import AsJson, bring_up, connect, locate_workspace
from kubelings.errors import BadInput, EnvironmentFailed
from kubelings.ui.plain.output import print_json, show, tell


def _complete_node(incomplete: str) -> list[str]:
    from kubelings.cluster.backend import NODES

    return [node for node in NODES if node.startswith(incomplete)]


NodeName = Annotated[str, typer.Argument(metavar="NODE", autocompletion=_complete_node)]


def register(app: typer.Typer) -> None:
    cluster = typer.Typer(help="Start, remove or inspect the cluster.", no_args_is_help=True)
    for command in (up, down, status):
        cluster.command()(command)
    app.add_typer(cluster, name="cluster")
    node = typer.Typer(help="Fail a node, revive it, or open a shell on it.", no_args_is_help=True)
    for name, action in (("stop", stop_node), ("start", start_node)):
        node.command(name)(action)
    node.command("shell")(node_shell)
    app.add_typer(node, name="node")


def up(ctx: typer.Context, as_json: AsJson = False) -> None:
    """Start or repair the cluster. It keeps running after this command ends."""
    bring_up(ctx).close()
    status(ctx, as_json)


def down(ctx: typer.Context, as_json: AsJson = False) -> None:
    """Remove the cluster and its scene. Your files and progress stay."""
    from kubelings.engine.connection import take_down

    if (workspace := locate_workspace(ctx)).exists():
        take_down(workspace)
    tell("The cluster is down.")
    if as_json:
        _show_status(ctx, as_json)


def status(ctx: typer.Context, as_json: AsJson = False) -> None:
    """Say whether the cluster answers. Exits with 1 if it does not."""
    if not _show_status(ctx, as_json):
        raise typer.Exit(1)


def _show_status(ctx: typer.Context, as_json: bool) -> bool:
    from kubelings.engine.connection import backend_of

    workspace = locate_workspace(ctx)
    backend = backend_of(workspace) if workspace.exists() else None
    try:
        with connect(ctx):
            is_running = True
    except EnvironmentFailed:
        is_running = False
    pids = backend.pids() if backend else {}
    paths = {"kubeconfig": str(workspace.kubeconfig), "bin_dir": str(workspace.bin_dir)}
    name = backend.name.value if backend else None
    if as_json:
        print_json({"backend": name, "running": is_running, **paths, "pids": pids})
        return is_running
    simulated = " (real control plane, simulated nodes)" if name == "embedded" else ""
    show(f"backend: {name or 'none chosen yet'}{simulated}")
    show(f"running: {'yes' if is_running else 'no; `kubelings cluster up` starts it'}")
    for label, value in (paths | {name: f"pid {pid}" for name, pid in pids.items()}).items():
        show(f"{label}: {value}")
    return is_running


def stop_node(ctx: typer.Context, node: NodeName) -> None:
    """Make a worker go silent, as in a power cut."""
    from kubelings.cluster.backend import CONTROL_PLANE
    from kubelings.engine.connection import require_node

    require_node(node)
    if node == CONTROL_PLANE:
        raise BadInput("The API server runs on that node, so it must stay up.", "Stop a worker.")
    with connect(ctx) as cluster:
        cluster.backend.stop_node(node)
    tell(f"{node} has gone silent. The control plane will notice in about 10 s.")


def start_node(ctx: typer.Context, node: NodeName) -> None:
    """Bring back a node that was stopped or deleted."""
    from kubelings.engine.connection import require_node

    require_node(node)
    with connect(ctx) as cluster:
        cluster.backend.start_node(node)
        if not cluster.api.get("Node", node):
            cluster.backend.restart_kubelet(node)
    tell(f"{node} is starting.")


def node_shell(
    ctx: typer.Context,
    node: NodeName,
    command: Annotated[list[str] | None, typer.Argument(metavar="[-- COMMAND]")] = None,
) -> None:
    """Open a shell on a kind node, or run one command there."""
    from kubelings.cli.commands.shell import become
    from kubelings.engine.connection import require_node

    require_node(node)
    is_interactive = sys.stdin.isatty() and sys.stdout.isatty()
    line = connect(ctx).backend.node_command(node, command or [], interactive=is_interactive)
    become(line, dict(os.environ))
