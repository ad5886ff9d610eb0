"""Checking the machine itself: platform, proxies, memory, disk and open files."""

import os
import platform
import resource
import shutil
from collections.abc import Mapping
from pathlib import Path
from urllib.parse import urlsplit

from kubelings.cluster.backend import BackendName
from kubelings.cluster.embedded.backend import PLATFORMS
from kubelings.cluster.kind.engine import Engine
from kubelings.cluster.kind.preflight import AMPLE_MEMORY, OFFER_EMBEDDED, check_size
from kubelings.cluster.packages import SERVER
from kubelings.cluster.preflight import (
    FAILED,
    GIB,
    MIN_DESCRIPTORS,
    OK,
    WARNING,
    PreflightResult,
    gibibytes,
)
from kubelings.cluster.programs import require_rosetta, supplied
from kubelings.errors import too_few_descriptors

_AMPLE_MEMORY = {BackendName.EMBEDDED: 1 * GIB, BackendName.KIND: AMPLE_MEMORY}
# Below the first figure the cluster will not run; below the second it is tight.
_DISK = {BackendName.EMBEDDED: (0.3 * GIB, 1.5 * GIB), BackendName.KIND: (1 * GIB, 6 * GIB)}
_PROXIES = ("http_proxy", "https_proxy", "all_proxy")
_LOOPBACK = ("localhost", "127.0.0.1")


def check_platform(name: str, backend: BackendName) -> PreflightResult:
    detail = f"{name}, Python {platform.python_version()}, {backend} backend"
    if backend is BackendName.EMBEDDED and name not in PLATFORMS and not supplied(SERVER):
        return PreflightResult(
            FAILED,
            f"the embedded cluster has no programs for {name}",
            "Start Docker or Podman, then run `kubelings init --backend kind`.",
        )
    if backend is BackendName.EMBEDDED and not supplied(SERVER):
        require_rosetta()
    if name != "linux-64":
        return PreflightResult(
            WARNING,
            f"{detail}; kubelings has only been run on linux-64",
            "Carry on. If the cluster will not start, use an x86-64 Linux machine.",
        )
    return PreflightResult(OK, detail)


def check_proxy(environment: Mapping[str, str], backend: BackendName) -> PreflightResult:
    """A proxy's address is never printed, since it may hold a password."""
    proxies = {name: url for name, url in environment.items() if name.lower() in _PROXIES and url}
    if not proxies:
        return PreflightResult(OK, "no proxy is set")
    names = ", ".join(sorted(proxies))
    exempt = environment.get("no_proxy") or environment.get("NO_PROXY", "")
    listed = {each.strip() for each in exempt.split(",")}
    if "*" not in listed and (lacking := [each for each in _LOOPBACK if each not in listed]):
        value = ",".join(filter(None, [exempt, *lacking]))
        return PreflightResult(
            WARNING,
            f"with {names} set, your scripts would send the cluster's traffic to the proxy",
            f"Run `export NO_PROXY='{value}' no_proxy='{value}'`.",
        )
    if backend is BackendName.KIND and any(_host(url) in _LOOPBACK for url in proxies.values()):
        return PreflightResult(
            WARNING,
            f"kind hands {names} to its nodes, which cannot reach a proxy on your loopback",
            f"Run `unset {' '.join(sorted(proxies))}` before `kubelings cluster up`.",
        )
    return PreflightResult(OK, f"{names} set, and loopback is exempt")


def check_memory(available: int, engine: Engine | None, backend: BackendName) -> PreflightResult:
    if backend is BackendName.KIND and engine and (size := check_size(engine)).status is not OK:
        return PreflightResult(size.status, size.detail, f"{size.fix} {OFFER_EMBEDDED}")
    ample = _AMPLE_MEMORY[backend]
    detail = f"{gibibytes(available)} available"
    if available >= ample:
        return PreflightResult(OK, detail)
    # Never a failure: a cluster that is running has taken its share already.
    return PreflightResult(WARNING, detail, f"Close programs until {ample / GIB:g} GiB is free.")


def check_disk(free: Mapping[Path, int], backend: BackendName) -> PreflightResult:
    least, ample = _DISK[backend]
    folder = min(free, key=free.__getitem__)
    detail = f"{gibibytes(free[folder])} free in {folder}"
    if free[folder] >= ample:
        return PreflightResult(OK, detail)
    return PreflightResult(
        FAILED if free[folder] < least else WARNING,
        detail,
        f"Free {ample / GIB:g} GiB, or use another disk with --workspace and KUBELINGS_CACHE_DIR.",
    )


def check_open_files() -> PreflightResult:
    limit, _ = resource.getrlimit(resource.RLIMIT_NOFILE)
    if 0 <= limit < MIN_DESCRIPTORS:
        detail = f"only {limit} file descriptors are allowed, and {MIN_DESCRIPTORS} are needed"
        return PreflightResult(FAILED, detail, too_few_descriptors().next_step)
    return PreflightResult(OK, f"{limit if limit > 0 else 'unlimited'} file descriptors allowed")


def free_space(*folders: Path) -> dict[Path, int]:
    return {each: shutil.disk_usage(each).free for each in map(nearest_existing, folders)}


def nearest_existing(path: Path) -> Path:
    return next(each for each in (path, *path.parents) if os.access(each, os.F_OK))


def _host(url: str) -> str | None:
    try:
        return urlsplit(url if "://" in url else f"//{url}").hostname
    except ValueError:
        return None
