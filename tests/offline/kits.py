"""Kits and caches with tiny programs in them, for what does not depend on the real ones."""

from kubelings.cluster.embedded.backend import PACKAGES
from kubelings.cluster.programs import this_platform
from kubelings.offline.kit import Manifest, program_member, write_kit
from tests.harness import quietly


def small_kit(file, extra=(), **fields):
    program = file.with_name("program")
    program.write_bytes(b"#!/bin/sh\nexit 0\n" + bytes(range(256)) * 20)
    members = {program_member(each, name): program for each in PACKAGES for name in each.programs}
    usual = {
        "kubelings": "0.1.0",
        "platform": this_platform(),
        "backends": ["embedded"],
        "packages": {each.name: each.version for each in PACKAGES},
    }
    write_kit(file, Manifest(**usual | fields), members | dict(extra), quietly)
    return file


def files_in(folder):
    return sorted(
        str(path.relative_to(folder))
        for path in folder.rglob("*")
        if path.is_file() and path.suffix != ".lock" and path.name != ".lock"
    )
