import json
import shutil
import socket

import pytest

from kubelings.cluster.packages import cache_dir
from tests.harness import lacking


@pytest.fixture
def home(learner, tmp_path, monkeypatch):
    """A home with a kubectl of its own, and a cluster that the test must leave alone."""
    folder = tmp_path / "home"
    (folder / "bin").mkdir(parents=True)
    (folder / "bin/kubectl").symlink_to((learner.workspace.state / "libexec/kubectl").resolve())
    monkeypatch.setenv("KUBELINGS_CACHE_DIR", str(cache_dir()))
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("LC_ALL", "C.UTF-8")
    for name in ("ZDOTDIR", "ENV", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "TMUX"):
        monkeypatch.delenv(name, raising=False)
    # Without it, fish's first start leaves a job that reads every manual page.
    (folder / ".local/share/fish/generated_completions").mkdir(parents=True)
    with socket.create_server(("127.0.0.1", 0)) as decoy:
        server = f"http://127.0.0.1:{decoy.getsockname()[1]}"
        monkeypatch.setenv("DECOY", server)
        kubeconfig = {
            "clusters": [{"name": "prod", "cluster": {"server": server}}],
            "contexts": [{"name": "prod", "context": {"cluster": "prod"}}],
            "current-context": "prod",
        }
        (folder / "prod").write_text(json.dumps(kubeconfig))
        yield folder
        decoy.setblocking(False)
        with pytest.raises(BlockingIOError):
            decoy.accept()


@pytest.fixture
def use_shell(home, monkeypatch):
    def use(name, files):
        monkeypatch.setenv("SHELL", shutil.which(name) or lacking(f"{name} is not installed"))
        monkeypatch.setenv("ENV", "$HOME/.shrc")
        for path, text in files.items():
            (home / path).parent.mkdir(parents=True, exist_ok=True)
            (home / path).write_text(f"{text}\n")

    return use
