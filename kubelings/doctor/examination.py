"""Running every check. One that breaks becomes a result, and the others still run."""

import os
from collections.abc import Callable, Iterator
from contextlib import suppress

import psutil

from kubelings.cluster.backend import BackendName
from kubelings.cluster.kind import preflight
from kubelings.cluster.kind.engine import find_engine
from kubelings.cluster.packages import cache_dir
from kubelings.cluster.preflight import FAILED, WARNING, PreflightResult
from kubelings.cluster.programs import this_platform
from kubelings.course.workspace import Workspace
from kubelings.doctor import containers, installation, machine
from kubelings.errors import KubelingsError, explain_error


class Examination:
    """The checks of one machine. Even finding the workspace may fail, so each asks for it."""

    def __init__(self, locate_workspace: Callable[[], Workspace]) -> None:
        self._locate_workspace = locate_workspace
        self.engine = find_engine()
        self.backend = self._backend_in_use()

    def workspace(self) -> Workspace:
        try:
            return self._locate_workspace()
        except (OSError, RuntimeError) as error:  # No current folder, or no home folder.
            raise explain_error(error) from None

    def results(self) -> Iterator[tuple[str, PreflightResult]]:
        engine, backend = self.engine, self.backend
        checks: dict[str, Callable[[], PreflightResult]] = {
            "platform": lambda: machine.check_platform(this_platform(), backend),
            "engine": lambda: containers.check_engine(engine, backend),
            "cgroups": lambda: preflight.check_delegation(engine, backend),
            "inotify": lambda: preflight.check_inotify(engine, backend),
            "proxy": lambda: machine.check_proxy(os.environ, backend),
            "memory": lambda: machine.check_memory(
                psutil.virtual_memory().available, engine, backend
            ),
            "disk": lambda: machine.check_disk(
                machine.free_space(self.workspace().root, cache_dir()), backend
            ),
            "cache": lambda: installation.check_cache(backend),
            "workspace": lambda: installation.check_workspace(self.workspace()),
            "cluster": lambda: installation.check_cluster(self.workspace(), engine),
            "files": machine.check_open_files,
        }
        for name, check in checks.items():
            try:
                result = check()
            except KubelingsError as error:
                result = PreflightResult(FAILED, error.cause, error.next_step)
            except Exception as error:  # The doctor is for machines that are broken in new ways.
                fix = "Fix what the other checks found, then run `kubelings doctor` again."
                result = PreflightResult(WARNING, f"could not be checked: {error}", fix)
            yield name, result

    def _backend_in_use(self) -> BackendName:
        """The workspace's backend, or the one that a new workspace would get."""
        with suppress(KubelingsError, OSError):
            return self.workspace().settings.backend
        with suppress(ValueError):
            return BackendName(os.environ.get("KUBELINGS_BACKEND", ""))
        return BackendName.KIND if self.engine else BackendName.EMBEDDED
