"""The entry point, and the one place where an error becomes a message and an exit code."""

import codecs
import importlib
import io
import os
import pkgutil
import signal
import sys
from pathlib import Path
from typing import Annotated

import typer
from typer.core import TyperGroup

from kubelings.cli import commands
from kubelings.errors import EnvironmentFailed, KubelingsError, explain_os_error

_FIRST_IN_HELP = "watch init list start check hint solution reset progress shell env kubectl why"
_IN_ASCII = {"✓": "+", "✗": "x", "─": "-"}


class _InTeachingOrder(TyperGroup):
    def list_commands(self, ctx: object) -> list[str]:
        first = [name for name in _FIRST_IN_HELP.split() if name in self.commands]
        return first + sorted(self.commands.keys() - first)


def _root(
    ctx: typer.Context,
    workspace: Annotated[
        Path | None,
        typer.Option(
            metavar="DIR",
            help="The workspace. Else KUBELINGS_WORKSPACE, the enclosing one, "
            "or ~/kubelings-workspace.",
        ),
    ] = None,
    version: Annotated[bool, typer.Option("--version", help="Show the version.")] = False,
) -> None:
    """Learn Kubernetes by fixing a real, broken cluster. With no command, runs `watch`."""
    ctx.obj = workspace
    if version:
        from importlib.metadata import version as installed

        print(f"kubelings {installed('kubelings-cli')}")
        raise typer.Exit
    if ctx.invoked_subcommand is None:
        from kubelings.cli.commands.watch import watch

        watch(ctx)


def build_app() -> typer.Typer:
    # Rich's help formatter alone would double the time that `--help` takes.
    app = typer.Typer(
        cls=_InTeachingOrder,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["--help", "-h"], "max_content_width": 100},
    )
    app.callback(invoke_without_command=True)(_root)
    for module in pkgutil.iter_modules(commands.__path__):
        importlib.import_module(f"{commands.__name__}.{module.name}").register(app)
    return app


def main() -> None:
    if os.name != "posix":
        _fail(EnvironmentFailed("kubelings needs Linux or macOS.", "On Windows, run it in WSL2."))
    _print_in_any_locale()
    # Ended by a signal, a command still cleans up after itself.
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, lambda received, _: sys.exit(128 + received))
    try:
        build_app()(_with_workspace_first(sys.argv[1:]), prog_name="kubelings")
    except KubelingsError as error:
        _fail(error)
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except OSError as error:
        _fail(explain_os_error(error))


def _print_in_any_locale() -> None:
    def stand_in(error: UnicodeError) -> tuple[str, int]:
        assert isinstance(error, UnicodeEncodeError)
        return _IN_ASCII.get(error.object[error.start], "?"), error.start + 1

    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.encoding != "utf-8":
        codecs.register_error("stand_in", stand_in)
        sys.stdout.reconfigure(errors="stand_in")


def _with_workspace_first(arguments: list[str]) -> list[str]:
    """`--workspace` may come after the command too."""
    for index, argument in enumerate(arguments):
        if argument == "--":
            break
        if argument.partition("=")[0] == "--workspace":
            end = index + (1 if "=" in argument else 2)
            if end > len(arguments):
                return [argument]
            return arguments[index:end] + arguments[:index] + arguments[end:]
    return arguments


def _fail(error: KubelingsError) -> None:
    print(f"error: {error}", file=sys.stderr)
    sys.exit(error.exit_code)
