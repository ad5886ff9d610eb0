"""Starting the user's own shell so that its start-up files cannot point kubectl elsewhere.

The user's files run inside ours, which are in `shell_scripts/`. Ours then pin the environment and
the name `kubectl`, and do so again before each command.
"""

import os
import re
import shutil
from pathlib import Path

from kubelings.course.workspace import Workspace
from kubelings.engine.environment import (
    fish_quote,
    learner_environment,
    render_script,
    search_folder,
    update_file,
    variables,
    write_launchers,
)

# Any other shell's start-up files cannot be wrapped.
_SUPPORTED = re.compile(r"(bash|zsh|fish|dash|ash|sh)(?![a-z])")


def shell_launch(workspace: Workspace) -> tuple[list[str], dict[str, str]]:
    """The command and environment that open a shell on the workspace's cluster."""
    write_launchers(workspace)
    program, kind = _choose_shell()
    folder = search_folder(workspace) / "shell"
    environment = learner_environment(workspace)
    environment.pop("KUBELINGS_PANE", None)
    pinned = variables(workspace)
    values = {
        "folder": folder,
        "bin": pinned.pop("PATH").split(os.pathsep)[0],
        "exports": [f"{name}={value}" for name, value in pinned.items()],
        "user_env": _users_own("ENV"),
        "user_zdotdir": _users_own("ZDOTDIR"),
        "user_config": os.environ.get("XDG_CONFIG_HOME", ""),
    }
    for name in ("common.sh", "shrc", "bashrc", ".zshenv", ".zshrc"):
        update_file(folder / name, render_script(name.lstrip("."), values))
    # sh expands ENV, so the path, which may hold a `$`, cannot stand there itself.
    environment |= dict.fromkeys(("ZDOTDIR", "KUBELINGS_SHELL"), str(folder))
    environment["ENV"] = "${KUBELINGS_SHELL}/shrc"
    arguments = ["--rcfile", str(folder / "bashrc")] if kind == "bash" else []
    if kind == "fish":
        update_file(folder / "fish/config.fish", render_script("config.fish", values, fish_quote))
        user_config = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config")
        if (universal := user_config / "fish/fish_variables").is_file():
            shutil.copyfile(universal, folder / "fish/fish_variables")
        environment["XDG_CONFIG_HOME"] = str(folder)
    return ["/bin/sh", "-c", render_script("start.sh", {}), "sh", program, *arguments], environment


def _choose_shell() -> tuple[str, str]:
    """The program and its kind: the user's shell if it is supported, or else bash or sh."""
    for name in (os.environ.get("SHELL") or "sh", "bash"):
        if (kind := _SUPPORTED.match(Path(name).name)) and (program := shutil.which(name)):
            return program, kind[1]
    return "/bin/sh", "sh"


def _users_own(variable: str) -> str:
    """The variable's value, unless a kubelings shell around this one set it."""
    value = os.path.expandvars(os.environ.get(variable, ""))
    return "" if value.removesuffix("/shrc") == os.environ.get("KUBELINGS_SHELL") else value
