"""The commands that hand the cluster to the learner: `shell`, `env`, `kubectl` and `etcdctl`."""

import os
import shlex
import signal
import sys
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from kubelings.cli.common import PASS_THROUGH, bring_up, connect, locate_workspace
from kubelings.errors import BadInput
from kubelings.ui.plain.output import tell

if TYPE_CHECKING:
    from kubelings.course.workspace import Workspace


def register(app: typer.Typer) -> None:
    app.command()(shell)
    app.command()(env)
    app.command(context_settings=PASS_THROUGH)(kubectl)
    app.command(context_settings=PASS_THROUGH)(etcdctl)


def shell(ctx: typer.Context) -> None:
    """Open your shell in the workspace, with kubectl ready."""
    from kubelings.engine.shell import shell_launch

    workspace = bring_up(ctx).workspace
    if sys.stdin.isatty():
        tell("kubectl now talks to the kubelings cluster. Type `exit` to leave.")
    command, environment = shell_launch(workspace)
    os.chdir(workspace.root)
    become(command, environment)


def env(
    ctx: typer.Context,
    shell: Annotated[str, typer.Option(metavar="NAME", help="sh, bash, zsh or fish.")] = "sh",
) -> None:
    """Print settings for `eval "$(kubelings env)"`."""
    from kubelings.cli.common import open_workspace
    from kubelings.engine.environment import fish_quote, variables

    if shell not in ("sh", "bash", "zsh", "fish"):
        raise BadInput(f'There are no settings for "{shell}".', "Choose sh, bash, zsh or fish.")
    workspace = open_workspace(ctx)
    # Printed regardless: without them, kubectl in that terminal would reach the user's own cluster.
    for name, value in variables(workspace).items():
        quoted = fish_quote(value) if shell == "fish" else shlex.quote(value)
        print(f"set -gx {name} {quoted};" if shell == "fish" else f"export {name}={quoted};")
    if not _repair_access(workspace):
        tell("The cluster is not running yet. `kubelings` starts it.")


def kubectl(ctx: typer.Context) -> None:
    """Run kubectl against the course's cluster."""
    from kubelings.engine.environment import kubectl_script, learner_environment

    workspace = locate_workspace(ctx)
    server = _repair_access(workspace) if workspace.exists() else ""
    environment = learner_environment(workspace) if server else dict(os.environ)
    command = ["/bin/sh", "-c", kubectl_script(workspace, server), "kubectl", *ctx.args]
    become(command, environment | {"KUBELINGS_REPAIRED": "yes"})


def etcdctl(ctx: typer.Context) -> None:
    """Run etcdctl against the cluster's own etcd."""
    own = {name: value for name, value in os.environ.items() if not name.startswith("ETCDCTL_")}
    become(connect(ctx).backend.etcdctl_command(ctx.args), own)


def become(command: list[str], environment: dict[str, str]) -> NoReturn:
    sys.stdout.flush()
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and that is inherited.
    os.execvpe(command[0], command, environment)


def _repair_access(workspace: "Workspace") -> str:
    """Restores the launchers and kubeconfig. Returns the server's URL, or "" if it is down.

    Asks the cluster nothing. kubectl checks its identity against the CA in the kubeconfig.
    """
    from kubelings.cluster.choice import open_backend
    from kubelings.cluster.kubeconfig import leads_only_to, write_kubeconfig
    from kubelings.engine.environment import write_launchers

    write_launchers(workspace)
    if not (access := open_backend(workspace.settings.backend, workspace.state).access()):
        return ""
    if not leads_only_to(workspace.kubeconfig, access):
        write_kubeconfig(workspace.kubeconfig, access)
    return access.server
