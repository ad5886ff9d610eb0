"""The kit's `__main__.py`: `python3 KIT [DIR]` installs kubelings where there is none yet.

It runs on a bare Python, perhaps an old one with no pip, so it uses only the standard library.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import platform
import shutil
import subprocess
import sys
import tempfile
import venv
import zipfile
import zlib
from pathlib import Path
from typing import Any, NoReturn

_MARK = "installed-from-kit"
_MACHINES = {
    "linux-64": "linux x86_64",
    "linux-aarch64": "linux aarch64",
    "osx-arm64": "darwin arm64",
    "osx-64": "darwin x86_64",
}


def refuse(why: str, code: int = 2) -> NoReturn:
    print(f"error: {why}\nNothing was installed.", file=sys.stderr)
    sys.exit(code)


def require_suitable(manifest: dict[str, Any]) -> None:
    if _MACHINES.get(manifest["platform"]) != (machine := f"{sys.platform} {platform.machine()}"):
        refuse(f"This kit is for {manifest['platform']}, and this machine is {machine}.")
    if (python := f"{sys.version_info[0]}.{sys.version_info[1]}") not in manifest["pythons"]:
        refuse(f"This is Python {python}. Run the kit with {' or '.join(manifest['pythons'])}.")


def unpack_wheels(kit: Path, wheels: Path) -> None:
    try:
        with zipfile.ZipFile(kit) as archive:
            manifest = json.loads(archive.read("kit.json"))
            require_suitable(manifest)
            for name, digest in manifest["sha256"].items():
                if name.startswith("wheels/"):
                    if hashlib.sha256(content := archive.read(name)).hexdigest() != digest:
                        raise zipfile.BadZipFile(name)
                    (wheels / Path(name).name).write_bytes(content)
    except (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError):
        refuse(f"{kit} is damaged. Copy it again.")


def install(kit: Path, wheels: Path, home: Path) -> None:
    print(f"Installing kubelings in {home}...", file=sys.stderr)
    venv.create(home, symlinks=True)
    (home / _MARK).touch()
    pip = next(wheels.glob("pip-*.whl"))
    own = next(wheels.glob("kubelings_cli-*.whl"))
    command = [str(home / "bin/python"), "-I", str(pip / "pip"), "--isolated", "install", "--quiet"]
    command += ["--no-index", "--no-cache-dir", "--find-links", str(wheels), str(own), str(pip)]
    if subprocess.call(command, env={**os.environ, "PIP_CONFIG_FILE": os.devnull}):
        refuse("The kit's wheels do not suit this Python, or the disk is full; see above.", 3)
    if code := subprocess.call([str(home / "bin/kubelings"), "bundle", "load", str(kit)]):
        refuse("The kit could not be loaded.", code)


def install_or_restore(kit: Path, wheels: Path, home: Path) -> None:
    """Install, or put the former one back. A virtual environment cannot be built elsewhere."""
    former = home.with_name(f"{home.name}.former-{os.getpid()}")
    if home.exists():
        home.rename(former)
    try:
        install(kit, wheels, home)
    except BaseException:
        shutil.rmtree(home, ignore_errors=True)
        if former.exists():
            former.rename(home)
        raise
    shutil.rmtree(former, ignore_errors=True)


def put_on_path(program: Path) -> None:
    link = Path.home() / ".local/bin/kubelings"
    if not os.path.lexists(link):
        link.parent.mkdir(parents=True, exist_ok=True)
        link.symlink_to(program)
    if Path(shutil.which("kubelings") or "").resolve() != program.resolve():
        folder = link.parent if link.resolve() == program.resolve() else program.parent
        print(f'First put it on your PATH: export PATH="{folder}:$PATH"', file=sys.stderr)


def main() -> None:
    parser = argparse.ArgumentParser(description="Install kubelings with no network.")
    parser.add_argument("dir", nargs="?", default="~/.local/share/kubelings", type=Path)
    home, kit = parser.parse_args().dir.expanduser().resolve(), Path(sys.argv[0]).resolve()
    try:
        if home.exists() and not (home / _MARK).exists() and any(home.iterdir()):
            refuse(f"{home} holds other files. Name a new folder: python3 {kit} DIR")
        with tempfile.TemporaryDirectory() as wheels:
            unpack_wheels(kit, Path(wheels))
            install_or_restore(kit, Path(wheels), home)
    except OSError as error:
        refuse(str(error), 3)
    except KeyboardInterrupt:
        refuse("Interrupted.", 130)
    try:
        put_on_path(home / "bin/kubelings")
    except OSError:
        print(f"The program is {home}/bin/kubelings.", file=sys.stderr)


if __name__ == "__main__":
    main()
