"""Conda channels of the tests' own, whose programs are tiny scripts."""

import hashlib
import io
import json
import tarfile
import zipfile

from kubelings.cluster.channel import zstd

SCRIPT = b"#!/bin/sh\necho tool\n"


def publish(folder, package, build=0, suffix=".tar.bz2", script=SCRIPT):
    """Adds a build to a channel's subdir and to its index. Returns the archive."""
    folder.mkdir(parents=True, exist_ok=True)
    stem = f"{package.name}-{package.version}-{build}"
    path, payload, is_conda = folder / f"{stem}{suffix}", io.BytesIO(), suffix == ".conda"
    with tarfile.open(fileobj=payload, mode="w" if is_conda else "w:bz2") as packed:
        for program in ("unwanted", *package.programs):
            entry = tarfile.TarInfo(f"bin/{program}")
            entry.size, entry.mode = len(script), 0o755
            packed.addfile(entry, io.BytesIO(script))
    if is_conda:
        with zipfile.ZipFile(path, "w") as outer:
            outer.writestr(f"pkg-{stem}.tar.zst", zstd.compress(payload.getvalue()))
    else:
        path.write_bytes(payload.getvalue())
    record = {"name": package.name, "version": package.version, "build_number": build}
    record |= {"size": path.stat().st_size, "sha256": hashlib.sha256(path.read_bytes()).hexdigest()}
    repodata = folder / "repodata.json"
    index = json.loads(repodata.read_text()) if repodata.exists() else {}
    index.setdefault("packages.conda" if is_conda else "packages", {})[path.name] = record
    repodata.write_text(json.dumps(index))
    return path
