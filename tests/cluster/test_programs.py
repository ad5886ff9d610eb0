"""Fetching, from a channel of the test's own on loopback."""

import hashlib
import io
import json
import os
import socket
import tarfile
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from kubelings.cluster.programs import Package, discard_if_damaged, provide, this_platform
from kubelings.errors import EnvironmentFailed
from tests.harness import quietly

TOOL = Package("tool", "1.0", ("tool",))
SCRIPT = b"#!/bin/sh\necho tool\n"


@pytest.fixture
def archive(tmp_path, monkeypatch):
    folder = tmp_path / "channel" / this_platform()
    folder.mkdir(parents=True)
    path = folder / "tool-1.0-0.tar.bz2"
    with tarfile.open(path, "w:bz2") as packed:
        entry = tarfile.TarInfo("bin/tool")
        entry.size, entry.mode = len(SCRIPT), 0o755
        packed.addfile(entry, io.BytesIO(SCRIPT))
    record = {"name": "tool", "version": "1.0", "build": "0", "build_number": 0, "depends": []}
    record |= {"size": path.stat().st_size, "sha256": hashlib.sha256(path.read_bytes()).hexdigest()}
    (folder / "repodata.json").write_text(json.dumps({"packages": {path.name: record}}))
    handler = partial(SimpleHTTPRequestHandler, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        monkeypatch.setenv("KUBELINGS_CHANNEL", f"http://127.0.0.1:{server.server_port}")
        monkeypatch.setenv("KUBELINGS_CACHE_DIR", str(tmp_path / "cache"))
        monkeypatch.delenv("KUBELINGS_BIN_DIR", raising=False)
        yield path
        server.shutdown()


def test_a_program_is_fetched_once_with_progress(archive):
    steps = []
    assert provide(TOOL, steps.append)["tool"].read_bytes() == SCRIPT
    assert any(step.done == step.total == archive.stat().st_size for step in steps)
    archive.unlink()
    assert os.access(provide(TOOL, pytest.fail)["tool"], os.X_OK)


def test_a_damaged_program_is_fetched_again(archive):
    program = provide(TOOL, quietly)["tool"]
    program.write_bytes(b"truncated")
    assert provide(TOOL, quietly)["tool"].read_bytes() == SCRIPT

    before = program.stat()
    program.write_bytes(SCRIPT.upper())
    os.utime(program, ns=(before.st_atime_ns, before.st_mtime_ns))
    discard_if_damaged(TOOL)
    assert provide(TOOL, quietly)["tool"].read_bytes() == SCRIPT


def test_a_download_with_the_wrong_checksum_is_not_kept(archive):
    archive.write_bytes(archive.read_bytes() + b"!")
    with pytest.raises(EnvironmentFailed, match="wrong checksum"):
        provide(TOOL, quietly)
    assert not TOOL.folder(this_platform()).exists()


def test_an_interrupted_download_leaves_nothing_behind(archive):
    def interrupt(step):
        if step.total:
            raise KeyboardInterrupt

    with pytest.raises((KeyboardInterrupt, EnvironmentFailed)):
        provide(TOOL, interrupt)
    assert [path.name for path in TOOL.folder(this_platform()).parent.iterdir()] == [".lock"]
    assert provide(TOOL, quietly)["tool"].read_bytes() == SCRIPT


def test_an_unreachable_channel_names_the_ways_round(offline_learner, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as closed:
        channel = f"http://127.0.0.1:{closed.getsockname()[1]}"
    env = {"KUBELINGS_CHANNEL": channel, "KUBELINGS_CACHE_DIR": str(tmp_path / "cache")}
    env |= {"KUBELINGS_BACKEND": "embedded", "KUBELINGS_BIN_DIR": ""}
    said = offline_learner.run("cluster", "up", env=env, expect=3).stderr
    assert "Could not fetch kubernetes-server" in said and "KUBELINGS_BIN_DIR" in said


def test_supplied_programs_are_used_in_place_of_fetched_ones(archive, tmp_path, monkeypatch):
    (own := tmp_path / "tool").write_bytes(SCRIPT)
    own.chmod(0o755)
    monkeypatch.setenv("KUBELINGS_BIN_DIR", str(tmp_path))
    assert provide(TOOL, pytest.fail) == {"tool": own}
