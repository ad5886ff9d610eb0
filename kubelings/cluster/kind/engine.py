"""Docker or Podman, whichever answers."""

import atexit
import os
import shutil
import subprocess
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from kubelings.errors import EnvironmentFailed

PROVIDER_VARIABLE = "KIND_EXPERIMENTAL_PROVIDER"
_INFO_FORMATS = {
    "docker": "{{.NCPU}} {{.MemTotal}} {{.Architecture}}",
    "podman": "{{.Host.CPUs}} {{.Host.MemTotal}} {{.Host.Arch}}",
}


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
        listing = self.run(
            "ps", "--all", "--filter", f"name={prefix}", "--format", "{{.Names}} {{.State}}"
        )
        return {name: state.lower() for name, state in map(str.split, listing.splitlines())}


def find_engine(preferred: str = "") -> Engine | None:
    preferred = preferred or os.environ.get(PROVIDER_VARIABLE, "")
    for program in [preferred] if preferred in _INFO_FORMATS else _INFO_FORMATS:
        if not shutil.which(program):
            continue
        try:
            info = run_program([program, "info", "--format", _INFO_FORMATS[program]], timeout=15)
            cores, memory, machine = info.split()
        except (EnvironmentFailed, ValueError):
            continue
        architecture = {"x86_64": "amd64", "aarch64": "arm64"}.get(machine, machine)
        return Engine(program, int(cores), int(memory), architecture)
    return None


def run_program(
    command: Sequence[str | Path], timeout: float, environment: Mapping[str, str] | None = None
) -> str:
    words = " ".join([Path(command[0]).name, *map(str, command[1:3])])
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
                output, complaints = process.communicate(timeout=timeout)
            finally:
                atexit.unregister(process.kill)
                process.kill()
    except subprocess.TimeoutExpired:
        cause = f"no answer in {timeout:.0f} s"
    except OSError as error:
        cause = str(error)
    else:
        if process.returncode == 0:
            return output
        cause = "\n".join(complaints.strip().splitlines()[-6:])
    raise EnvironmentFailed(f"`{words}` failed: {cause}", "`kubelings doctor` checks the machine.")
