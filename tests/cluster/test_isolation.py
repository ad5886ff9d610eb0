"""A workspace reaches its own cluster and no other, whatever the environment says."""

import os
import shutil
import socket

import pytest

from kubelings.cluster.backend import Access
from kubelings.cluster.packages import cache_dir
from kubelings.errors import ClusterUnreachable

EXERCISE = "first-toleration"


def test_two_workspaces_never_touch_each_other_or_the_users_kubeconfig(own, learner, tmp_path):
    other = learner.cleared()
    home = tmp_path / "home"
    (home / ".kube").mkdir(parents=True)
    # Reading either would block for ever, and writing would replace the pipe.
    theirs = [home / ".kube" / "config", home / "named"]
    for path in theirs:
        os.mkfifo(path)
    with socket.create_server(("127.0.0.1", 0)) as closed:
        proxy = f"http://127.0.0.1:{closed.getsockname()[1]}"
    env = {"HOME": str(home), "KUBECONFIG": str(theirs[1]), "KUBELINGS_CACHE_DIR": str(cache_dir())}
    env |= dict.fromkeys(("HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"), proxy)
    own.run("start", EXERCISE, env=env)
    assert "plain-web" in own.run("kubectl", "get", "pods", env=env).stdout
    assert sorted(home.rglob("*")) == sorted([home / ".kube", *theirs])
    assert all(path.is_fifo() for path in theirs)

    shutil.copyfile(learner.workspace.kubeconfig, own.workspace.kubeconfig)
    own.run("kubectl", "label", "node", "worker-1", "whose=own")
    assert "whose" not in other.api.get("Node", "worker-1")["metadata"]["labels"]
    assert other.api.items("Pod", "kubelings") == []
    mistaken = Access(other.access.server, own.cluster.access.folder).connect()
    with pytest.raises(ClusterUnreachable, match="cannot be verified"):
        mistaken.delete("Node", "worker-1")

    own.run("cluster", "down")
    assert own.json("cluster", "status", expect=1)["running"] is False
    report = own.json("check", expect=3)
    assert (report["verdict"], report["goals"]) == ("error", [])
    assert learner.json("cluster", "status")["running"] is True
