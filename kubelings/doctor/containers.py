"""What kind asks of a machine: an engine, delegated cgroups, and room in inotify."""

import os
import shutil
from pathlib import Path

from kubelings.cluster.backend import BackendName
from kubelings.cluster.kind.engine import PROVIDER_VARIABLE, Engine, run_program
from kubelings.doctor.findings import Finding, Status, gibibytes
from kubelings.errors import EnvironmentFailed

_CONTROLLERS = ("cpu", "memory", "pids")
_INOTIFY_FOR_KIND = {"max_user_instances": 512, "max_user_watches": 524288}
_INOTIFY_FOR_WATCH = {"max_user_instances": 16, "max_user_watches": 1024}
_ROOTLESS_FORMATS = {"docker": "{{.SecurityOptions}}", "podman": "{{.Host.Security.Rootless}}"}
_HOW_TO_START = {
    "docker": "Start Docker Desktop, or run `sudo systemctl start docker`.",
    "podman": "Run `podman info` to see why; on macOS, `podman machine start`.",
}


def check_engine(engine: Engine | None, backend: BackendName) -> Finding:
    if engine:
        size = f"{engine.cores} cores and {gibibytes(engine.memory_bytes)}"
        return Finding(Status.OK, f"{engine.program} answers, with {size}")
    detail, fix = _why_no_engine()
    if backend is BackendName.KIND:
        return Finding(Status.FAILED, detail, f"{fix} Or run `kubelings init --backend embedded`.")
    return Finding(Status.WARNING, f"{detail}; only exercises with real containers need one", fix)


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


def check_delegation(engine: Engine | None, backend: BackendName, root: Path) -> Finding:
    cgroups = root / "sys/fs/cgroup"
    if not engine or not cgroups.is_dir():
        return Finding(Status.SKIPPED, "only for a rootless engine on Linux")
    said = engine.run("info", "--format", _ROOTLESS_FORMATS[engine.program], timeout=15)
    if "rootless" not in said and said.strip() != "true":
        return Finding(Status.OK, f"{engine.program} is not rootless, so it needs no delegation")
    bad = Status.FAILED if backend is BackendName.KIND else Status.WARNING
    if not (cgroups / "cgroup.controllers").exists():
        return Finding(
            bad,
            "rootless kind needs cgroup v2, and this machine has v1",
            "Add systemd.unified_cgroup_hierarchy=1 to the kernel's command line, and reboot.",
        )
    own = cgroups / f"user.slice/user-{os.getuid()}.slice/user@{os.getuid()}.service"
    listing = own / "cgroup.controllers"
    delegated = listing.read_text().split() if listing.exists() else []
    if lacking := [each for each in _CONTROLLERS if each not in delegated]:
        return Finding(
            bad,
            f"{engine.program} is rootless, and these are not delegated: {', '.join(lacking)}",
            "Run `sudo systemctl edit user@.service`, add the lines [Service] and Delegate=yes, "
            "and reboot.",
        )
    return Finding(Status.OK, f"{', '.join(_CONTROLLERS)} are delegated to you")


def check_inotify(backend: BackendName, root: Path) -> Finding:
    if not (folder := root / "proc/sys/fs/inotify").is_dir():
        return Finding(Status.SKIPPED, "only on Linux")
    limits = {name: int((folder / name).read_text()) for name in _INOTIFY_FOR_KIND}
    detail = ", ".join(f"{name} is {limit}" for name, limit in limits.items())
    needed = _INOTIFY_FOR_KIND if backend is BackendName.KIND else _INOTIFY_FOR_WATCH
    if not (low := [name for name in limits if limits[name] < needed[name]]):
        return Finding(Status.OK, detail)
    settings = " ".join(f"fs.inotify.{name}={_INOTIFY_FOR_KIND[name]}" for name in low)
    return Finding(
        Status.WARNING,
        f'{detail}; expect "too many open files"',
        f"Run `sudo sysctl {settings}`. A file in /etc/sysctl.d/ makes it last.",
    )
