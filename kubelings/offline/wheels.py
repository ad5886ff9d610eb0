"""Wheels for kubelings and all that it needs, for a platform and Python that may not be ours."""

import base64
import csv
import hashlib
import importlib.metadata
import importlib.util
import io
import shutil
import subprocess
import sys
import sysconfig
import zipfile
from pathlib import Path

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name, parse_wheel_filename

import kubelings
from kubelings.errors import EnvironmentFailed

DISTRIBUTION = "kubelings-cli"
_MACHINES = {
    "linux-64": ("linux", "x86_64"),
    "linux-aarch64": ("linux", "aarch64"),
    "osx-arm64": ("darwin", "arm64"),
    "osx-64": ("darwin", "x86_64"),
}
PLATFORMS = tuple(_MACHINES)
_NEWEST_GLIBC_ASSUMED = 28
_NEWEST_MACOS_ASSUMED = 13
_LEFT_BY_INSTALLERS = ("RECORD", "INSTALLER", "REQUESTED", "direct_url.json")


def own_wheel(folder: Path) -> Path:
    """Build or repack a wheel of the running kubelings, which is on no index."""
    package = Path(kubelings.__file__).resolve().parent
    if (package / "_course").is_dir():
        return _repack(importlib.metadata.distribution(DISTRIBUTION), folder)
    _pip("wheel", "--no-deps", "--wheel-dir", str(folder), str(package.parent))
    return next(folder.glob("kubelings_cli-*.whl"))


def download_dependencies(own: Path, platform: str, python: str, folder: Path) -> list[Path]:
    """Return the wheel with all that it needs, and pip, since a learner's Python may have none."""
    options = ["--dest", str(folder), "--only-binary=:all:", f"--python-version={python}"]
    options += [f"--platform={tag}" for tag in _tags(platform)]
    # Given our own wheel, pip would ask for what this machine needs, which the target may lack.
    wanted = {"pip", *lacking_for([own], platform, python)}
    while True:
        _pip("download", *options, *sorted(wanted))
        wheels = [own, *sorted(folder.glob("*.whl"))]
        if (lacking := lacking_for(wheels, platform, python)) <= wanted:
            return wheels
        wanted |= lacking


def lacking_for(wheels: list[Path], platform: str, python: str) -> set[str]:
    """The target's unmet requirements. pip judges their markers by the machine that it runs on."""
    system, machine = _MACHINES[platform]
    target = {
        "sys_platform": system,
        "platform_system": system.title(),
        "platform_machine": machine,
        "python_version": python,
        "python_full_version": f"{python}.0",
    }
    present = [parse_wheel_filename(wheel.name)[:2] for wheel in wheels]
    lacking = set()
    for needed in (each for wheel in wheels for each in _requirements(wheel)):
        applies = not needed.marker or needed.marker.evaluate(target)
        versions = [version for name, version in present if name == canonicalize_name(needed.name)]
        if applies and not any(needed.specifier.filter(versions)):
            needed.marker = None
            lacking.add(str(needed))
    return lacking


def _requirements(wheel: Path) -> list[Requirement]:
    with zipfile.ZipFile(wheel) as archive:
        info = next(each for each in zipfile.Path(archive).iterdir() if each.suffix == ".dist-info")
        return list(map(Requirement, importlib.metadata.PathDistribution(info).requires or []))


def _tags(platform: str) -> list[str]:
    system, machine = _MACHINES[platform]
    if system == "darwin":
        return [f"macosx_{_NEWEST_MACOS_ASSUMED}_0_{machine}"]
    newer = [f"manylinux_2_{minor}_{machine}" for minor in range(_NEWEST_GLIBC_ASSUMED, 16, -1)]
    return [*newer, f"manylinux2014_{machine}"]


def _repack(installed: importlib.metadata.Distribution, folder: Path) -> Path:
    stem = f"kubelings_cli-{installed.version}"
    wheel, record = folder / f"{stem}-py3-none-any.whl", io.StringIO()
    rows = csv.writer(record)
    with zipfile.ZipFile(wheel, "w", zipfile.ZIP_DEFLATED, strict_timestamps=False) as archive:
        for file in installed.files or []:
            is_ours = file.parts[0] in ("kubelings", f"{stem}.dist-info")
            if is_ours and file.suffix != ".pyc" and file.name not in _LEFT_BY_INSTALLERS:
                content = file.read_binary()
                digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=")
                archive.write(str(file.locate()), str(file))
                rows.writerow([file, f"sha256={digest.decode()}", len(content)])
        rows.writerow([f"{stem}.dist-info/RECORD", "", ""])
        archive.writestr(f"{stem}.dist-info/RECORD", record.getvalue())
    return wheel


def _pip(*arguments: str) -> None:
    command = [*_find_pip(), "--disable-pip-version-check", "--no-input", "--quiet", *arguments]
    finished = subprocess.run(command, capture_output=True, text=True, errors="replace")
    if finished.returncode:
        said = "\n".join(line[:300] for line in finished.stderr.strip().splitlines()[-4:])
        raise EnvironmentFailed(
            f"`pip {arguments[0]}` failed: {said}", "Make the kit where the network is good."
        )


def _find_pip() -> list[str]:
    """A command that runs pip. pipx and uv make environments that have none of their own."""
    if importlib.util.find_spec("pip"):
        return [sys.executable, "-m", "pip"]
    if bundled := sorted(Path(sysconfig.get_path("stdlib")).glob("ensurepip/_bundled/pip-*.whl")):
        return [sys.executable, str(bundled[-1] / "pip")]
    if found := shutil.which("pip3") or shutil.which("pip"):
        return [found]
    raise EnvironmentFailed("Making a kit needs pip, and there is none.", "Install pip.")
