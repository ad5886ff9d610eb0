"""Fetching one pinned package from conda-forge. Only its programs are kept."""

import asyncio
import hashlib
import os
import shutil
from pathlib import Path
from typing import BinaryIO

from rattler import Client, Gateway
from rattler.package_streaming import download_to_writer, extract

from kubelings.cluster.backend import OnStep, Step
from kubelings.cluster.programs import Package, cache_dir
from kubelings.errors import EnvironmentFailed

_WAY_ROUND = (
    "Check the network and any proxy, then run the command again. Offline, load a kit with "
    "`kubelings bundle load`, or set KUBELINGS_BIN_DIR to a folder that has the programs."
)


class _CountingWriter:
    def __init__(self, file: BinaryIO, step: Step, on_step: OnStep) -> None:
        self._file = file
        self._step = step
        self._on_step = on_step
        self.digest = hashlib.sha256()

    def write(self, chunk: bytes) -> None:
        self._file.write(chunk)
        self.digest.update(chunk)
        self._on_step(Step(self._step.text, self._file.tell(), self._step.total))


def download(package: Package, subdir: str, folder: Path, on_step: OnStep) -> None:
    """The caller holds the cache's lock, so a draft left by an interrupted run is ours to reuse."""
    draft = folder.with_name(".draft")
    shutil.rmtree(draft, ignore_errors=True)
    draft.mkdir()
    try:
        archive = asyncio.run(_fetch(package, subdir, draft, on_step))
        on_step(Step(f"Unpacking {package.name}"))
        extract(archive, draft / "files")
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        for program in package.programs:
            (draft / "files" / "bin" / program).replace(folder / program)
    except EnvironmentFailed:
        raise
    except Exception as error:  # rattler's errors share no base class.
        raise EnvironmentFailed(
            f"Could not fetch {package.name} {package.version}: {error}", _WAY_ROUND
        ) from error
    finally:
        shutil.rmtree(draft, ignore_errors=True)


async def _fetch(package: Package, subdir: str, draft: Path, on_step: OnStep) -> Path:
    channel = os.environ.get("KUBELINGS_CHANNEL") or "conda-forge"
    wanted = f"{package.name} {package.version}"
    on_step(Step(f"Looking up {wanted} in {channel}"))
    answer = await Gateway(cache_dir=cache_dir() / "index").query(
        [channel],
        [subdir],  # type: ignore[list-item]
        [f"{package.name}=={package.version}"],
        recursive=False,
    )
    if not (records := [record for found in answer for record in found]):
        raise EnvironmentFailed(f"{channel} has no {wanted} for {subdir}.", _WAY_ROUND)
    record = max(records, key=lambda record: record.build_number)
    archive = draft / record.file_name
    with archive.open("wb") as file:
        writer = _CountingWriter(file, Step(f"Fetching {wanted}", 0, record.size), on_step)
        await download_to_writer(Client(), record.url, writer)
    if writer.digest.digest() != record.sha256:
        raise EnvironmentFailed(f"The download of {wanted} has the wrong checksum.", _WAY_ROUND)
    return archive
