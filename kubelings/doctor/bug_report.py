"""What a bug report needs: versions, paths, settings and the end of the log, less credentials."""

import importlib.metadata
import os
import platform
import re
import sys
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from kubelings.cluster.backend import BackendName
from kubelings.cluster.kind.engine import PROVIDER_VARIABLE, Engine
from kubelings.cluster.kind.tools import installed_tool
from kubelings.cluster.packages import Package, cache_dir
from kubelings.cluster.programs import supplied
from kubelings.doctor.examination import Examination
from kubelings.doctor.installation import PACKAGES_OF
from kubelings.errors import explain_error
from kubelings.log import LOG_NAME, redact

MAX_LOG_LINES = 20
_SECRET_NAME = re.compile("TOKEN|SECRET|PASS|KEY|CREDENTIAL")


def bug_report(examination: Examination) -> dict[str, str | list[str]]:
    """A fact that cannot be had gives the reason in its place."""
    backend = examination.backend

    def log_file() -> Path:
        return examination.workspace().state / LOG_NAME

    facts: dict[str, Callable[[], str | list[str]]] = {
        "kubelings": lambda: importlib.metadata.version("kubelings-cli"),
        "python": lambda: f"{platform.python_version()} at {sys.executable}",
        "os": _operating_system,
        "engine": lambda: _engine(examination.engine),
        "backend": lambda: backend.value,
        "programs": lambda: [_program(package, backend) for package in PACKAGES_OF[backend]],
        "workspace": lambda: str(examination.workspace().root),
        "cache": lambda: str(cache_dir()),
        "settings": _settings,
        "log": lambda: str(log_file()),
        "log_tail": lambda: _last_lines(log_file()),
    }
    report: dict[str, str | list[str]] = {}
    for name, fact in facts.items():
        try:
            report[name] = fact()
        except Exception as error:
            reason = f"unknown: {explain_error(error).cause}"
            report[name] = [reason] if name in ("programs", "log_tail") else reason
    return report


def _operating_system() -> str:
    with suppress(OSError):
        return f"{platform.freedesktop_os_release()['PRETTY_NAME']}, {platform.platform()}"
    return platform.platform()


def _engine(engine: Engine | None) -> str:
    if not engine or not (host := engine.host):
        return engine.program if engine else "none"
    traits = [f"{engine.program} {host.engine_version}", engine.architecture]
    traits += [f"kernel {host.kernel}", "cgroup v2" if host.has_cgroup_v2 else "cgroup v1"]
    return ", ".join(traits + ["rootless"] * host.is_rootless + ["in a VM"] * host.is_vm)


def _program(package: Package, backend: BackendName) -> str:
    if own := supplied(package):
        return f"{package.name} from KUBELINGS_BIN_DIR: {', '.join(map(str, own.values()))}"
    pinned = f"{package.name} {package.version}, pinned"
    if backend is BackendName.KIND and (tool := installed_tool(package)):
        on_path = f"{tool.path} {tool.version or 'of unknown version'}, on PATH"
        return on_path if tool.is_usable else f"{pinned}; {on_path}, is unsuitable"
    return pinned


def _settings() -> list[str]:
    """A URL is cut to its host, since a mirror's token may be in its path or query too."""
    return [
        f"{name}=[hidden]"
        if _SECRET_NAME.search(name)
        else f"{name}=" + re.sub(r"(://[^/?#]*)[/?#].+", r"\1/[hidden]", _without_user(value))
        for name, value in sorted(os.environ.items())
        if name.startswith("KUBELINGS_") or name == PROVIDER_VARIABLE
    ]


def _without_user(value: str) -> str:
    return re.sub(r"://.*@", "://", value)  # Up to the last @, as a password may hold a slash.


def _last_lines(file: Path) -> list[str]:
    if not file.exists():
        return []
    with file.open(encoding="utf-8", errors="replace") as lines:
        return [redact(line.rstrip()) for line in deque(lines, MAX_LOG_LINES)]
