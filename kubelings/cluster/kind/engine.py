"""Finding and running the container engine: Docker or Podman, whichever answers."""

import atexit
import json
import logging
import os
import re
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from kubelings.errors import EnvironmentFailed
from kubelings.kube.objects import Obj, dig
from kubelings.log import redact

PROVIDER_VARIABLE = "KIND_EXPERIMENTAL_PROVIDER"
_INFO_FORMATS = {
    "docker": "{{.NCPU}} {{.MemTotal}} {{.Architecture}}",
    "podman": "{{.Host.CPUs}} {{.Host.MemTotal}} {{.Host.Arch}}",
}
# How kind, kubeadm and the engines each begin the line that says what went wrong.
_ERROR_LINE = re.compile(r"(Command Output: )?(docker: |ctr: |error\b)", re.IGNORECASE)
_DOCKER_CONTROLLERS = {"cpu": "CPUShares", "memory": "MemoryLimit", "pids": "PidsLimit"}
CONTROLLERS = tuple(_DOCKER_CONTROLLERS)

log = logging.getLogger(__name__)


class ProgramFailed(EnvironmentFailed):
    """A program ended badly. `output` is all that it printed."""

    def __init__(self, cause: str, output: str) -> None:
        super().__init__(cause, "`kubelings doctor` checks the machine.")
        self.output = output


@dataclass(frozen=True)
class EngineHost:
    """The Linux machine that runs an engine's containers, which may be a VM."""

    engine_version: str
    kernel: str
    is_rootless: bool
    has_cgroup_v2: bool
    controllers: Sequence[str]

    @property
    def is_vm(self) -> bool:
        return self.kernel != os.uname().release


@dataclass(frozen=True)
class Engine:
    program: str
    cores: int
    memory_bytes: int
    architecture: str

    def run(self, *arguments: str | Path, timeout: float = 120) -> str:
        return run_program([self.program, *arguments], timeout=timeout)

    def succeeds(self, *arguments: str | Path, timeout: float = 120) -> bool:
        try:
            self.run(*arguments, timeout=timeout)
        except EnvironmentFailed:
            return False
        return True

    def container_states(self, prefix: str) -> dict[str, str]:
        """Asks `inspect`, since before Podman 4.6 `ps` gives a state as "Up 2 minutes ago"."""
        names = self.run("ps", "--all", "--filter", f"name={prefix}", "--format", "{{.Names}}")
        if not (found := names.split()):
            return {}
        states = self.run("inspect", "--format", "{{.State.Status}}", *found)
        return dict(zip(found, states.lower().split(), strict=False))

    @cached_property
    def host(self) -> EngineHost | None:
        """What the engine says of its host, or None if that cannot be read."""
        try:
            info = json.loads(self.run("info", "--format", "{{json .}}", timeout=15))
            return _podman_host(info) if self.program == "podman" else _docker_host(info)
        except (EnvironmentFailed, ValueError, LookupError, TypeError) as error:
            log.warning("Could not read `%s info`: %s", self.program, error)
            return None


def _docker_host(info: Obj) -> EngineHost:
    has_driver = info["CgroupDriver"] != "none"  # With none, the three fields mean nothing.
    return EngineHost(
        info["ServerVersion"],
        info["KernelVersion"],
        is_rootless="name=rootless" in (info["SecurityOptions"] or []),
        has_cgroup_v2=info.get("CgroupVersion") == "2",
        controllers=[name for name, key in _DOCKER_CONTROLLERS.items() if has_driver and info[key]],
    )


def _podman_host(info: Obj) -> EngineHost:
    version, host = info["version"]["Version"], info["host"]
    is_reliable = int(version.partition(".")[0]) >= 4  # kind does not trust an older one's list.
    return EngineHost(
        version,
        host["kernel"],
        is_rootless=bool(dig(host, "security", "rootless")),
        has_cgroup_v2=host["cgroupVersion"] == "v2",
        controllers=(host["cgroupControllers"] or []) if is_reliable else CONTROLLERS,
    )


def find_engine(preferred: str = "") -> Engine | None:
    preferred = preferred or os.environ.get(PROVIDER_VARIABLE, "")
    for program in [preferred] if preferred in _INFO_FORMATS else _INFO_FORMATS:
        if not shutil.which(program):
            continue
        try:
            info = run_program([program, "info", "--format", _INFO_FORMATS[program]], timeout=15)
            cores, memory, machine = info.split()
            architecture = {"x86_64": "amd64", "aarch64": "arm64"}.get(machine, machine)
            return Engine(program, int(cores), int(memory), architecture)
        except (EnvironmentFailed, ValueError) as error:
            log.info("%s does not answer: %s", program, error)
    return None


def run_program(
    command: Sequence[str | Path], timeout: float, environment: Mapping[str, str] | None = None
) -> str:
    """Returns the program's stdout, or raises ProgramFailed."""
    words, printed = " ".join([Path(command[0]).name, *map(str, command[1:3])]), ""
    try:
        with subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            text=True,
            errors="replace",
            env=environment,
        ) as process:
            # The user may quit while another thread waits here.
            atexit.register(process.kill)
            try:
                stdout, stderr = process.communicate(timeout=timeout)
            finally:
                atexit.unregister(process.kill)
                process.kill()
    except subprocess.TimeoutExpired as expired:
        cause = f"no answer in {timeout:.0f} s"
        printed = (expired.stderr or b"").decode(errors="replace")
    except OSError as error:
        cause = str(error)
    else:
        if process.returncode == 0:
            return stdout
        lines, printed = stderr.strip().splitlines(), stdout + stderr
        cause = "\n".join(list(filter(_ERROR_LINE.match, lines))[:4] or lines[-6:])
    # kind quotes the engine's command line, which holds the proxy settings.
    raise ProgramFailed(redact(f"`{words}` failed: {cause}"), redact(printed))
