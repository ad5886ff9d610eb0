"""The learner's way in: the private kubeconfig, a matching kubectl, and kubelings itself."""

import os
import shlex
import shutil
import sys
from collections.abc import Mapping
from pathlib import Path

from kubelings.course.workspace import Workspace, default_root
from kubelings.storage import write_atomically

_LOOPBACK = ["127.0.0.1", "localhost"]


def link_programs(workspace: Workspace, programs: Mapping[str, Path]) -> None:
    workspace.bin_dir.mkdir(exist_ok=True)
    for name, target in programs.items():
        link = workspace.bin_dir / name
        if not link.is_symlink() or link.readlink() != target:
            link.unlink(missing_ok=True)
            link.symlink_to(target)
    launcher = workspace.bin_dir / "kubelings"
    script = f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -P -m kubelings "$@"\n'
    if not launcher.exists() or launcher.read_text() != script:
        write_atomically(launcher, script, 0o755)


def variables(workspace: Workspace) -> dict[str, str]:
    """What to set on top of the user's own environment."""
    bin_dir = str(workspace.bin_dir)
    path = [
        each for each in os.environ.get("PATH", os.defpath).split(os.pathsep) if each != bin_dir
    ]
    chosen = {
        "KUBECONFIG": str(workspace.kubeconfig),
        "KUBECACHEDIR": str(workspace.state / workspace.settings.backend / "kubectl-cache"),
        "KUBELINGS_WORKSPACE": str(workspace.root),
        "PATH": os.pathsep.join([bin_dir, *path]),
    }
    if any(name.lower() in ("http_proxy", "https_proxy", "all_proxy") for name in os.environ):
        exempt = (os.environ.get("no_proxy") or os.environ.get("NO_PROXY", "")).split(",")
        hosts = ",".join(dict.fromkeys(filter(None, [*exempt, *_LOOPBACK])))
        chosen |= {"no_proxy": hosts, "NO_PROXY": hosts}
    return chosen


def learner_environment(workspace: Workspace) -> dict[str, str]:
    return os.environ | variables(workspace)


def kubectl_command(workspace: Workspace, *arguments: str) -> list[str]:
    return [str(workspace.bin_dir / "kubectl"), *arguments]


def user_shell() -> str:
    return shutil.which(os.environ.get("SHELL") or "sh") or "/bin/sh"


def is_fish() -> bool:
    return Path(os.environ.get("SHELL", "")).name == "fish"


def second_terminal_line(workspace: Workspace) -> str:
    """Works in a new terminal, where no virtual environment is active."""
    script = Path(sys.executable).with_name("kubelings")
    found = shutil.which("kubelings")
    is_on_every_path = (
        found and Path(found).parent != script.parent and Path(found).resolve() == script.resolve()
    )
    if is_on_every_path:
        words = ["kubelings"]
    else:
        words = [str(script)] if script.exists() else [sys.executable, "-m", "kubelings"]
    if workspace.root != default_root().resolve():
        words += ["--workspace", str(workspace.root)]
    command = shlex.join([*words, "env"])
    return f"{command} --shell fish | source" if is_fish() else f'eval "$({command})"'
