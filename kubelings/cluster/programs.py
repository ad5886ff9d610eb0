"""Finding the cluster's programs: the user's own, or pinned ones in a per-user cache."""

import hashlib
import os
import platform
import shutil
import sys
from dataclasses import dataclass
from pathlib import Path

from kubelings.cluster.backend import KUBERNETES_VERSION, OnStep, Step
from kubelings.errors import EnvironmentFailed
from kubelings.storage import locked, read_disposable_record, write_record


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    programs: tuple[str, ...]

    def folder(self, subdir: str) -> Path:
        return cache_dir() / "programs" / subdir / f"{self.name}-{self.version}"


SERVER = Package(
    "kubernetes-server",
    KUBERNETES_VERSION,
    ("kube-apiserver", "kube-controller-manager", "kube-scheduler"),
)
CLIENT = Package("kubernetes-client", KUBERNETES_VERSION, ("kubectl",))
ETCD = Package("etcd", "3.4.16", ("etcd", "etcdctl"))
KIND = Package("kubernetes-kind", "0.31.0", ("kind",))

_SUBDIRS = {
    ("linux", "x86_64"): "linux-64",
    ("linux", "aarch64"): "linux-aarch64",
    ("darwin", "arm64"): "osx-arm64",
    ("darwin", "x86_64"): "osx-64",
}
_RECORD = "programs.json"


def this_platform() -> str:
    """This machine, as conda-forge names it."""
    machine = (sys.platform, platform.machine())
    return _SUBDIRS.get(machine, "-".join(machine))


def subdir_for(package: Package, target: str) -> str:
    # conda-forge has no etcd for Apple silicon; the Intel build runs under Rosetta.
    return "osx-64" if (package, target) == (ETCD, "osx-arm64") else target


def cache_dir() -> Path:
    if chosen := os.environ.get("KUBELINGS_CACHE_DIR"):
        return Path(chosen).expanduser().absolute()
    from platformdirs import user_cache_path

    return user_cache_path("kubelings")


def supplied(package: Package) -> dict[str, Path]:
    """Those of the package's programs that KUBELINGS_BIN_DIR holds."""
    if not (chosen := os.environ.get("KUBELINGS_BIN_DIR")):
        return {}
    folder = Path(chosen).expanduser().absolute()
    if not folder.is_dir():
        raise EnvironmentFailed(
            f"KUBELINGS_BIN_DIR names {folder}, which is not a folder.",
            "Point it at a folder of Kubernetes programs, or unset it to have them fetched.",
        )
    found = {name: shutil.which(name, path=folder) for name in package.programs}
    return {name: Path(path).resolve() for name, path in found.items() if path}


def provide(package: Package, on_step: OnStep) -> dict[str, Path]:
    """The package's programs for this machine."""
    own = supplied(package)
    if len(own) == len(package.programs):
        return own
    folder = cached(package, subdir_for(package, this_platform()), on_step)
    return {name: folder / name for name in package.programs} | own


def cached(package: Package, subdir: str, on_step: OnStep) -> Path:
    """The cache folder with the package's programs, fetched if they are missing or damaged."""
    folder = package.folder(subdir)
    if is_intact(folder):
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    waiting = Step(f"Waiting for another kubelings to fetch {package.name}")
    with locked(folder.parent / ".lock", lambda: on_step(waiting)):
        if not is_intact(folder):
            from kubelings.cluster.download import download

            download(package, subdir, folder, on_step)
            seal(folder)
    return folder


def seal(folder: Path) -> None:
    """Record what the folder holds. Until then it counts as not fetched."""
    files = {
        path.name: {"sha256": _digest(path), "stamp": _stamp(path)}
        for path in folder.iterdir()
        if path.name != _RECORD
    }
    write_record(folder / _RECORD, {"files": files})
    (folder / _RECORD).chmod(0o644)


def is_intact(folder: Path, *, read_all: bool = False) -> bool:
    """Hashing takes a second, so it is done only for a file that looks touched, or on request."""
    record = read_disposable_record(folder / _RECORD)
    return bool(record and record.get("files")) and all(
        os.access(path := folder / name, os.X_OK)
        and ((not read_all and _stamp(path) == known["stamp"]) or _digest(path) == known["sha256"])
        for name, known in (record or {})["files"].items()
    )


def discard_if_damaged(package: Package) -> None:
    folder = package.folder(subdir_for(package, this_platform()))
    if not is_intact(folder, read_all=True):
        (folder / _RECORD).unlink(missing_ok=True)


def _stamp(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
