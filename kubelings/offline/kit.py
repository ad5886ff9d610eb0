"""The kit's format: a zip file with a manifest of checksums, which Python can also run."""

import hashlib
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, BinaryIO

import msgspec

from kubelings.cluster.backend import OnStep, Step
from kubelings.cluster.packages import Package
from kubelings.errors import BadInput

MANIFEST = "kit.json"
IMAGES = "images.tar"
_VERSION = 1
_CHUNK = 1024 * 1024
_COPY_AGAIN = "Copy it again, or make a new one with `kubelings bundle create`."
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError)
_FolderName = Annotated[str, msgspec.Meta(pattern=r"^(?!\.\.?\Z)[^/\x00]+\Z")]


class _Versioned(msgspec.Struct):
    """All that can be assumed of a manifest of any version."""

    version: int


class Manifest(msgspec.Struct):
    """What a kit holds. Fields that this release does not know are ignored."""

    kubelings: str
    platform: str
    backends: list[str]
    pythons: list[str] = []
    packages: dict[str, str] = {}  # Versions, by name.
    images: list[str] = []
    sha256: dict[str, str] = {}  # By member.
    courses: list[_FolderName] = []  # The added ones, by name.


def program_member(package: Package, program: str) -> str:
    return f"programs/{package.name}/{program}"


def write_kit(file: Path, manifest: Manifest, members: dict[str, Path], on_step: OnStep) -> None:
    members = {"__main__.py": Path(__file__).with_name("installer.py")} | members
    with zipfile.ZipFile(file, "w", strict_timestamps=False) as archive:
        for name, path in members.items():
            on_step(Step(f"Packing {'the wheels' if path.suffix == '.whl' else path.name}"))
            with path.open("rb") as source:
                manifest.sha256[name] = hashlib.file_digest(source, "sha256").hexdigest()
            # The fastest level already takes two thirds off a program.
            method = zipfile.ZIP_STORED if path.suffix == ".whl" else zipfile.ZIP_DEFLATED
            archive.write(path, name, method, compresslevel=1)
        record = msgspec.json.encode({"version": _VERSION, **msgspec.structs.asdict(manifest)})
        archive.writestr(MANIFEST, msgspec.json.format(record, indent=1))


class Kit:
    """An open kit, whose manifest has been validated."""

    def __init__(self, file: Path, archive: zipfile.ZipFile) -> None:
        self.file = file
        self._archive = archive
        try:
            with archive.open(MANIFEST) as member:
                record = member.read(_CHUNK)
            if msgspec.json.decode(record, type=_Versioned).version > _VERSION:
                raise BadInput(
                    f"{file} was made by a newer kubelings.", f"Install that one: python3 {file}"
                )
            self.manifest = msgspec.json.decode(record, type=Manifest)
        except (*_DAMAGE, msgspec.DecodeError):
            raise BadInput(f"{file} is not a kit, or is damaged.", _COPY_AGAIN) from None

    def verify(self, name: str, copy: BinaryIO | None = None) -> None:
        """Check a member's checksum, writing it to `copy` on the way."""
        digest = hashlib.sha256()
        for chunk in self._chunks(name):
            digest.update(chunk)
            if copy:
                copy.write(chunk)
        if digest.hexdigest() != self.manifest.sha256.get(name):
            raise BadInput(f"{self.file} is damaged: {name} has the wrong checksum.", _COPY_AGAIN)

    def _chunks(self, name: str) -> Iterator[bytes]:
        try:
            with self._archive.open(name) as member:
                while chunk := member.read(_CHUNK):
                    yield chunk
        except _DAMAGE:
            raise BadInput(f"{self.file} is damaged: {name} is unreadable.", _COPY_AGAIN) from None


@contextmanager
def open_kit(file: Path) -> Iterator[Kit]:
    if not file.is_file():
        raise BadInput(f"There is no file {file}.", "Name one that `kubelings bundle create` made.")
    with file.open("rb") as opened:
        try:
            archive = zipfile.ZipFile(opened)
        except _DAMAGE:
            raise BadInput(f"{file} is cut short, or is not a kit.", _COPY_AGAIN) from None
        # Cut short, a kit may end on one of its wheels, which is a zip file too.
        if MANIFEST not in archive.namelist():
            raise BadInput(f"{file} is cut short, or is not a kit.", _COPY_AGAIN)
        yield Kit(file, archive)
