"""`kubelings why` on the course's own cluster, where kubelets have their say too."""

from kubelings.kube.objects import dig
from tests.harness import wait_for
from tests.placement.builders import pod


def test_the_taint_that_the_scheduler_leaves_unnamed_is_named(either_learner):
    either_learner.run("start", "first-toleration")
    answer = either_learner.json("why", "plain-web")
    assert "untolerated taint(s)" in answer["scheduler_message"]
    reasons = {node["name"]: node["reasons"] for node in answer["nodes"]}
    assert list(reasons) == ["control-plane", "worker-1", "worker-2", "worker-3"]
    assert reasons["worker-2"] == [
        {"filter": "TaintToleration", "detail": "taint workload=gpu:NoSchedule is not tolerated"}
    ]
    assert answer["smallest_change"]["node"] == "worker-2"


def test_a_kubelets_refusal_is_explained(either_learner, either_cluster):
    cache = either_cluster.cache
    either_cluster.api.create(
        pod(namespace="kubelings", nodeName="worker-1", requests={"cpu": "2"})
    )
    wait_for(
        either_cluster,
        lambda: dig(cache.informer("Pod").get("web", "kubelings"), "status", "phase") == "Failed",
    )
    answer = either_learner.json("why", "web")
    assert answer["state"] == "rejected-by-kubelet"
    assert "OutOfcpu" in answer["summary"]
    assert answer["nodes"][1]["reasons"][0]["detail"].startswith("cpu: 2000m asked")


def test_with_no_cluster_it_starts_none_and_points_to_both_ways_on(offline_learner):
    done = offline_learner.run("why", "web", expect=3)
    assert "kubelings cluster up" in done.stderr
    assert "--context" in done.stderr
    assert not offline_learner.root.exists()
