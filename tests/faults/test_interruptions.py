"""ctrl+c at each slow step. The next command picks the work up."""

import json
import signal
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler

import pytest

from kubelings.cluster.packages import SERVER, cache_dir
from kubelings.cluster.programs import provide, this_platform
from tests.faults.aftermath import EXERCISE, begin, press_ctrl_c, solve
from tests.servers import serving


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

    with serving(partial(Stalling, directory=folder.parent)) as url:
        yield url
        test_is_over.set()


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


@pytest.mark.timeout(20)  # Less than a stalled read's own timeout, which would wake the wait.
def test_a_signal_that_does_not_wake_the_main_thread_still_ends_a_download(
    stalling_channel, tmp_path, monkeypatch
):
    monkeypatch.setenv("KUBELINGS_CHANNEL", stalling_channel)
    monkeypatch.setenv("KUBELINGS_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.delenv("KUBELINGS_BIN_DIR", raising=False)
    # The delay lets the main thread fall asleep. The signal then goes to the timer's own thread.
    timer = threading.Timer(0.3, signal.raise_signal, [signal.SIGINT])
    former = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        with pytest.raises(KeyboardInterrupt):
            provide(SERVER, lambda step: step.total == 10**8 and not timer.ident and timer.start())
    finally:
        signal.signal(signal.SIGINT, former)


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
