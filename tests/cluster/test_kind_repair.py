"""What `up` and `start` mend on a real kind cluster."""

import pytest

from kubelings.cluster.backend import NODES
from kubelings.cluster.kind import images
from kubelings.cluster.kind.config import container_name
from kubelings.cluster.kind.engine import find_engine
from kubelings.kube.objects import uid_of
from kubelings.runner.baseline import is_healthy
from kubelings.storage import read_record

pytestmark = [pytest.mark.kind, pytest.mark.timeout(1200)]


def container(learner, node):
    return container_name(
        read_record(learner.cluster.backend.folder / "cluster.json")["name"], node
    )


def test_the_cluster_is_reused_and_a_missing_image_is_loaded(kind_learner):
    engine, node = find_engine(), container(kind_learner, "worker-3")
    before = kind_learner.cleared().uid
    engine.run("exec", node, "ctr", "--namespace=k8s.io", "images", "rm", images.FULL_NAMES[0])
    assert images.lacks_images(engine, node)
    assert "Loading the course's images" in kind_learner.run("cluster", "up").stderr
    assert not images.lacks_images(engine, node)
    assert uid_of(kind_learner.cluster.api.get("Namespace", "kube-system")) == before


def test_a_node_whose_container_stopped_is_brought_back(kind_learner):
    find_engine().run("stop", container(kind_learner, "worker-3"))
    kind_learner.run("start", "taint-gpu-node")
    nodes = kind_learner.cluster.api.items("Node")
    assert len(nodes) == len(NODES) and all(map(is_healthy, nodes))
    shell = kind_learner.run("node", "shell", "worker-3", "--", "systemctl", "is-active", "kubelet")
    assert shell.stdout.strip() == "active"
