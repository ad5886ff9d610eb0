"""The learner's ways into the cluster: `shell`, `env`, `kubectl` and `etcdctl`."""

import os
import shlex
import signal
import sys
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from kubelings.cli.common import PASS_THROUGH, bring_up, connect, locate_workspace
from kubelings.errors import BadInput, ClusterUnreachable
from kubelings.ui.plain.output import tell

if TYPE_CHECKING:
    from kubelings.course.workspace import Workspace

# kubectl's own ways to be pointed somewhere else.
_REDIRECTIONS = ("--kubeconfig", "--server", "-s")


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
    from kubelings.engine.environment import variables

    if shell not in ("sh", "bash", "zsh", "fish"):
        raise BadInput(f'There are no settings for "{shell}".', "Choose sh, bash, zsh or fish.")
    workspace = open_workspace(ctx)
    # Printed regardless: without them, kubectl in that terminal would reach the user's own cluster.
    for name, value in variables(workspace).items():
        quoted = shlex.quote(value)
        print(f"set -gx {name} {quoted};" if shell == "fish" else f"export {name}={quoted};")
    try:
        _require_way_in(workspace)
    except ClusterUnreachable:
        tell("The cluster is not running yet. `kubelings` starts it.")


def kubectl(ctx: typer.Context) -> None:
    """Run kubectl against the course's cluster."""
    from kubelings.engine.environment import kubectl_command, learner_environment

    own = ctx.args[: ctx.args.index("--")] if "--" in ctx.args else ctx.args
    if flag := next((each for each in own if each.partition("=")[0] in _REDIRECTIONS), None):
        raise BadInput(
            f"`kubelings kubectl` talks only to its own cluster, so {flag} is refused.",
            "Use your own kubectl for any other.",
        )
    workspace = locate_workspace(ctx)
    _require_way_in(workspace)
    become(kubectl_command(workspace, *ctx.args), learner_environment(workspace))


def etcdctl(ctx: typer.Context) -> None:
    """Run etcdctl against the cluster's own etcd."""
    own = {name: value for name, value in os.environ.items() if not name.startswith("ETCDCTL_")}
    become(connect(ctx).backend.etcdctl_command(ctx.args), own)


def become(command: list[str], environment: dict[str, str]) -> NoReturn:
    sys.stdout.flush()
    signal.signal(signal.SIGPIPE, signal.SIG_DFL)  # Python ignores it, and that is inherited.
    os.execvpe(command[0], command, environment)


def _require_way_in(workspace: "Workspace") -> None:
    """Asks the cluster nothing. kubectl checks its identity against the CA in the kubeconfig."""
    from kubelings.cluster.choice import open_backend
    from kubelings.cluster.kubeconfig import leads_only_to, write_kubeconfig

    if not workspace.exists() or not (workspace.bin_dir / "kubectl").exists():
        raise ClusterUnreachable("The cluster is not running.")
    if not (access := open_backend(workspace.settings.backend, workspace.state).access()):
        raise ClusterUnreachable("The cluster is not running.")
    if not leads_only_to(workspace.kubeconfig, access):
        write_kubeconfig(workspace.kubeconfig, access)
