"""Checking for a container engine, and finding why none answers."""

import os
import shutil

from kubelings.cluster.backend import BackendName
from kubelings.cluster.kind.engine import PROVIDER_VARIABLE, Engine, run_program
from kubelings.cluster.kind.preflight import OFFER_EMBEDDED
from kubelings.cluster.preflight import (
    FAILED,
    OK,
    WARNING,
    PreflightResult,
    gibibytes,
)
from kubelings.errors import EnvironmentFailed

_HOW_TO_START = {
    "docker": "Start Docker Desktop, or run `sudo systemctl start docker`.",
    "podman": "Run `podman info` to see why; on macOS, `podman machine start`.",
}


def check_engine(engine: Engine | None, backend: BackendName) -> PreflightResult:
    if engine:
        size = f"{engine.cores} cores and {gibibytes(engine.memory_bytes)}"
        return PreflightResult(OK, f"{engine.program} answers, with {size}")
    detail, fix = _why_no_engine()
    if backend is BackendName.KIND:
        return PreflightResult(FAILED, detail, f"{fix} {OFFER_EMBEDDED}")
    return PreflightResult(WARNING, f"{detail}; only exercises with real containers need one", fix)


def _why_no_engine() -> tuple[str, str]:
    chosen = os.environ.get(PROVIDER_VARIABLE, "")
    installed = [program for program in _HOW_TO_START if shutil.which(program)]
    if chosen in _HOW_TO_START and chosen not in installed:
        return f"{PROVIDER_VARIABLE} names {chosen}, which is not installed", "Unset it."
    if not installed:
        return "neither Docker nor Podman is installed", "Install Docker or Podman."
    program = chosen if chosen in installed else installed[0]
    try:
        run_program([program, "ps"], timeout=5)
    except EnvironmentFailed as failure:
        if program == "docker" and "permission denied" in failure.cause.lower():
            return (
                "you have no permission to use Docker's socket",
                'Run `sudo usermod -aG docker "$USER"`, then log out and in. '
                "That group has as much power as root.",
            )
    return f"{program} is installed but does not answer", _HOW_TO_START[program]
