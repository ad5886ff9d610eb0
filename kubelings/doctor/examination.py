"""Running every check. One that breaks becomes a finding, and the others still run."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress
from pathlib import Path

import psutil

from kubelings.cluster.backend import BackendName
from kubelings.cluster.kind.engine import Engine, find_engine
from kubelings.cluster.programs import cache_dir, this_platform
from kubelings.course.workspace import Workspace
from kubelings.doctor import containers, installation, machine
from kubelings.doctor.findings import Finding, Status
from kubelings.errors import KubelingsError


def examine(workspace: Workspace) -> Iterator[tuple[str, Finding]]:
    engine, root = find_engine(), Path("/")
    backend = _backend_in_use(workspace, engine)
    checks: dict[str, Callable[[], Finding]] = {
        "platform": lambda: machine.check_platform(this_platform(), backend),
        "engine": lambda: containers.check_engine(engine, backend),
        "cgroups": lambda: containers.check_delegation(engine, backend, root),
        "inotify": lambda: containers.check_inotify(backend, root),
        "proxy": lambda: machine.check_proxy(os.environ, backend),
        "memory": lambda: machine.check_memory(psutil.virtual_memory().available, engine, backend),
        "disk": lambda: machine.check_disk(
            machine.free_space(workspace.root, cache_dir()), backend
        ),
        "cache": lambda: installation.check_cache(backend),
        "workspace": lambda: installation.check_workspace(workspace),
        "cluster": lambda: installation.check_cluster(workspace),
    }
    for name, check in checks.items():
        try:
            finding = check()
        except KubelingsError as error:
            finding = Finding(Status.FAILED, error.cause, error.next_step)
        except OSError as error:
            fix = "Check that it can be read, then run `kubelings doctor` again."
            finding = Finding(Status.WARNING, f"could not be checked: {error}", fix)
        yield name, finding


def _backend_in_use(workspace: Workspace, engine: Engine | None) -> BackendName:
    """Or the one that a new workspace would get."""
    with suppress(KubelingsError, OSError):
        return workspace.settings.backend
    with suppress(ValueError):
        return BackendName(os.environ.get("KUBELINGS_BACKEND", ""))
    return BackendName.KIND if engine else BackendName.EMBEDDED
