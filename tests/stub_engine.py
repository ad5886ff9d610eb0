"""Scripts on PATH that answer as Docker, Podman and kind do on machines that tests cannot have."""

import json
import os
import shlex

from kubelings.cluster.kind.engine import PROVIDER_VARIABLE

GIB = 1024**3
VM_KERNEL = "6.12.5-linuxkit"


def says(text):
    return f"printf '%s\\n' {shlex.quote(text)}"


def fails(text):
    return f"{says(text)} >&2; exit 1"


class Stubs:
    """While it is in use, PATH holds nothing else."""

    def __init__(self, folder, monkeypatch):
        self.folder = folder
        monkeypatch.setenv("PATH", str(folder))
        for name in (PROVIDER_VARIABLE, "KUBELINGS_BIN_DIR", "KUBELINGS_NODE_IMAGE"):
            monkeypatch.delenv(name, raising=False)

    def install(self, program, answers):
        """The first pattern to match the arguments has its script run. Others just succeed."""
        self.folder.mkdir(exist_ok=True)
        record = f'echo "{program} $*" >> {shlex.quote(str(self.folder / "calls"))}'
        cases = [f"{key.replace(' ', '?')}) {script};;" for key, script in answers.items()]
        lines = ["#!/bin/sh", record, 'case "$*" in', *cases, "esac", ""]
        (self.folder / program).write_text("\n".join(lines))
        (self.folder / program).chmod(0o755)

    def calls(self, start):
        lines = (self.folder / "calls").read_text().splitlines()
        return [line for line in lines if line.startswith(start)]

    def tools(self, answers=(), kind="0.31.0", kubectl="1.34.3"):
        self.install("kind", {"version": says(f"kind v{kind} go1.25.5"), **dict(answers)})
        self.install("kubectl", {"version*": says(f"Client Version: v{kubectl}")})

    def docker(self, answers=(), cores=4, memory=8 * GIB, **changes):
        info = {
            "ServerVersion": "29.1.5",
            "KernelVersion": os.uname().release,
            "SecurityOptions": ["name=seccomp,profile=builtin"],
            "CgroupDriver": "systemd",
            "CgroupVersion": "2",
            **dict.fromkeys(("CPUShares", "MemoryLimit", "PidsLimit"), True),
        }
        self._engine("docker", answers, f"{cores} {memory} x86_64", info | changes)

    def podman(self, answers=(), version="4.3.1", **changes):
        host = {
            "kernel": os.uname().release,
            "cgroupVersion": "v2",
            "cgroupControllers": ["cpu", "memory", "pids"],
            "security": {"rootless": True},
        }
        info = {"host": host | changes, "version": {"Version": version}}
        self._engine("podman", answers, f"4 {8 * GIB} amd64", info)

    def _engine(self, program, answers, size, info):
        self.install(
            program, {"info*json*": says(json.dumps(info)), "info*": says(size), **dict(answers)}
        )
