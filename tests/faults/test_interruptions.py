"""ctrl+c at each slow step. The next command picks the work up."""

import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from kubelings.cluster.programs import SERVER, cache_dir, this_platform
from tests.faults.aftermath import EXERCISE, begin, press_ctrl_c, solve


@pytest.fixture
def stalling_channel(tmp_path):
    """It sends the start of a package, and then nothing."""
    folder = tmp_path / "channel" / this_platform()
    folder.mkdir(parents=True)
    record = {"name": SERVER.name, "version": SERVER.version, "build": "0", "build_number": 0}
    packages = {f"{SERVER.name}-{SERVER.version}-0.tar.bz2": record | {"size": 10**8}}
    (folder / "repodata.json").write_text(json.dumps({"packages": packages}))
    test_is_over = threading.Event()

    class Stalling(SimpleHTTPRequestHandler):
        def do_GET(self):
            if not self.path.endswith(".tar.bz2"):
                return super().do_GET()
            self.send_response(200)
            self.send_header("Content-Length", str(10**8))
            self.end_headers()
            self.wfile.write(bytes(10**6))
            return test_is_over.wait()

    handler = partial(Stalling, directory=folder.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        test_is_over.set()
        server.shutdown()


def test_a_stalled_download_ends_at_once_and_leaves_no_part(
    own, stalling_channel, tmp_path, monkeypatch
):
    monkeypatch.setenv("KUBELINGS_CHANNEL", stalling_channel)
    monkeypatch.setenv("KUBELINGS_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("KUBELINGS_BIN_DIR", raising=False)
    for _ in range(2):
        process = begin(own, "cluster", "up", until=f"Fetching {SERVER.name}")
        press_ctrl_c(process)
        assert process.returncode == 130
        programs = cache_dir() / "programs" / this_platform()
        assert [path.name for path in programs.iterdir()] == [".lock"]


def test_start_and_reset_can_be_cut_short_at_any_step(own):
    edited = own.file(EXERCISE, "pod.yaml")
    edited.write_text(edited.read_text() + "# mine\n")
    for arguments, step in (
        (["start", EXERCISE], "Starting etcd"),
        (["start", EXERCISE], "Waiting for the nodes"),
        (["start", "xid-triage"], "Setting the scene"),
        (["reset", EXERCISE, "--yes"], "Setting the scene"),
    ):
        press_ctrl_c(begin(own, *arguments, until=step))
        assert own.json("check", expect=None)["verdict"] != "solved"
    (kept,) = own.root.glob(f"backups/*/{EXERCISE}/pod.yaml")
    assert kept.read_text().endswith("# mine\n")
    own.run("start", EXERCISE)
    solve(own)
