"""Finding the cluster's programs: the user's own, or pinned ones in a per-user cache."""

import errno
import hashlib
import os
import platform
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path

from kubelings.cluster.backend import OnStep, Step
from kubelings.cluster.versions import ETCD_VERSION, KIND_VERSION, KUBERNETES_VERSION
from kubelings.errors import EnvironmentFailed
from kubelings.storage import locked, read_disposable_record, write_record


@dataclass(frozen=True)
class Package:
    """A conda package, and the programs that are kept from it."""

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
ETCD = Package("etcd", ETCD_VERSION, ("etcd", "etcdctl"))
KIND = Package("kubernetes-kind", KIND_VERSION, ("kind",))

_SUBDIRS = {
    ("linux", "x86_64"): "linux-64",
    ("linux", "aarch64"): "linux-aarch64",
    ("darwin", "arm64"): "osx-arm64",
    ("darwin", "x86_64"): "osx-64",
}
_RECORD = "programs.json"
_USE_ANOTHER_CACHE = "Set KUBELINGS_CACHE_DIR to a folder where you can write and run programs."
_CACHE_ADVICE = {
    **dict.fromkeys(
        (errno.EROFS, errno.EACCES, errno.EPERM, errno.ENOTDIR, errno.EEXIST), _USE_ANOTHER_CACHE
    ),
    errno.ENOENT: f"If it was just deleted, run the command again. {_USE_ANOTHER_CACHE}",
}


def this_platform() -> str:
    """This machine, as conda-forge names it."""
    machine = (sys.platform, platform.machine())
    return _SUBDIRS.get(machine, "-".join(machine))


def subdir_for(package: Package, target: str) -> str:
    # conda-forge has no etcd for Apple silicon; the Intel build runs under Rosetta.
    return "osx-64" if (package, target) == (ETCD, "osx-arm64") else target


def cache_dir() -> Path:
    from platformdirs import user_cache_path

    try:
        chosen = os.environ.get("KUBELINGS_CACHE_DIR") or user_cache_path("kubelings")
        return Path(chosen).expanduser().absolute()
    except RuntimeError:
        raise EnvironmentFailed(
            "There is no home folder to keep the program cache in.",
            "Set HOME, or set KUBELINGS_CACHE_DIR to a folder of your own.",
        ) from None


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
    return provide_all([package], on_step)


def provide_all(packages: Iterable[Package], on_step: OnStep) -> dict[str, Path]:
    """The packages' programs for this machine, by name. Those that it lacks are fetched."""
    own = {package: supplied(package) for package in packages}
    subdirs = {
        package: subdir_for(package, this_platform())
        for package, found in own.items()
        if len(found) < len(package.programs)
    }
    if subdirs.keys() & {SERVER, ETCD}:
        require_rosetta()
    fill_cache(subdirs, on_step)
    return {
        name: found.get(name) or package.folder(subdirs[package]) / name
        for package, found in own.items()
        for name in package.programs
    }


def require_rosetta() -> None:
    """Refuse Apple silicon that cannot run the control plane's Intel programs."""
    if this_platform() != "osx-arm64":
        return
    import subprocess

    if subprocess.run(["arch", "-x86_64", "/usr/bin/true"], capture_output=True).returncode:
        raise EnvironmentFailed(
            "The embedded cluster's programs are built for Intel, and this Mac has no Rosetta.",
            "Run `softwareupdate --install-rosetta`, or start Docker or Podman and run "
            "`kubelings init --backend kind`.",
        )


def cached(package: Package, subdir: str, on_step: OnStep) -> Path:
    """The cache folder with the package's programs, fetched if they are missing or damaged."""
    fill_cache({package: subdir}, on_step)
    return package.folder(subdir)


def fill_cache(subdirs: Mapping[Package, str], on_step: OnStep) -> None:
    """Fetch those packages, each for its subdir, that are missing or damaged."""

    def lacking() -> dict[Package, str]:
        return {each: at for each, at in subdirs.items() if not is_intact(each.folder(at))}

    if not lacking():
        return
    from kubelings.cluster.download import download

    waiting = Step("Waiting for another kubelings, which is fetching programs")
    with writing_to_cache(), ExitStack() as locks:
        for parent in sorted({each.folder(at).parent for each, at in subdirs.items()}):
            parent.mkdir(parents=True, exist_ok=True)
            locks.enter_context(locked(parent / ".lock", lambda: on_step(waiting)))
        if missing := lacking():
            download(missing, on_step)


@contextmanager
def writing_to_cache() -> Iterator[None]:
    """Make the cache, and blame it for the file errors of the block."""
    cache = cache_dir()
    try:
        cache.mkdir(parents=True, exist_ok=True)
        if os.statvfs(cache).f_flag & getattr(os, "ST_NOEXEC", 0):
            raise EnvironmentFailed(
                f"The program cache {cache} is mounted noexec, so nothing in it can run.",
                _USE_ANOTHER_CACHE,
            )
        yield
    except OSError as error:
        if error.errno not in _CACHE_ADVICE:
            raise
        raise EnvironmentFailed(
            f"The program cache {cache} cannot be written to: {error.strerror}.",
            _CACHE_ADVICE[error.errno],
        ) from error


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
    """Whether the folder is as sealed. Only a touched file is hashed, unless `read_all`."""
    record = read_disposable_record(folder / _RECORD)
    return bool(record and record.get("files")) and all(
        os.access(path := folder / name, os.X_OK)
        and ((not read_all and _stamp(path) == known["stamp"]) or _digest(path) == known["sha256"])
        for name, known in (record or {})["files"].items()
    )


def discard_if_damaged(package: Package) -> None:
    """Read every byte of the cached programs, and have them fetched again if any is wrong."""
    folder = package.folder(subdir_for(package, this_platform()))
    if not is_intact(folder, read_all=True):
        with writing_to_cache():
            (folder / _RECORD).unlink(missing_ok=True)


def _stamp(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


def _digest(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
