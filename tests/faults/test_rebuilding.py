"""`reset` rebuilds a cluster that cannot be cleared, and says so."""

import pytest

from kubelings.engine.connection import Cluster
from kubelings.kube.waiting import retry
from tests.faults.aftermath import EXERCISE
from tests.objects import widget, widget_definition

REBUILT = "so it is being rebuilt"


def absent_conversion_webhook(learner):
    definition = widget_definition()
    first = definition["spec"]["versions"][0]
    definition["spec"]["versions"].append(first | {"name": "v2", "storage": False})
    service = {"service": {"name": "absent", "namespace": "kubelings"}}
    webhook = {"conversionReviewVersions": ["v1"], "clientConfig": service}
    definition["spec"]["conversion"] = {"strategy": "Webhook", "webhook": webhook}
    held = widget("one")
    held["metadata"]["finalizers"] = ["kubelings.test/hold"]
    with Cluster.connect(learner.workspace) as cluster:
        for obj in (definition, held):
            retry(lambda obj=obj: cluster.api.apply(obj))


def etcdctl(*arguments):
    return lambda learner: learner.run("etcdctl", *arguments)


def interrupted_first_start(learner):
    (learner.workspace.state / "embedded" / "baseline.json").unlink()


DAMAGE = [
    etcdctl("put", "/registry/configmaps/kubelings/bad", "garbage"),
    etcdctl("del", "/registry/namespaces", "--prefix"),
    interrupted_first_start,
    absent_conversion_webhook,
]
MORE_DAMAGE = [
    etcdctl("del", "", "--prefix"),
    etcdctl("put", "/registry/namespaces/kube-system", "garbage"),
    etcdctl("put", "/registry/pods/kubelings/plain-web", "garbage"),
    etcdctl("put", "/registry/events/kubelings/bad", "garbage"),
    etcdctl("put", "/registry/csinodes/bad", "garbage"),
]


@pytest.mark.parametrize("damages", [DAMAGE, pytest.param(MORE_DAMAGE, marks=pytest.mark.slow)])
def test_no_damage_and_no_change_outlives_a_reset(own, damages):
    own.run("start", EXERCISE)
    for damage in damages:
        own.kubectl("label", "node", "worker-1", "left=behind")
        damage(own)
        assert REBUILT in own.run("reset", "--yes").stderr
        assert "left=behind" not in own.kubectl("get", "nodes", "--show-labels").stdout
        assert "plain-web" in own.kubectl("get", "pods,configmaps").stdout
    assert REBUILT not in own.run("reset", "--yes").stderr


def test_reset_restores_the_kubeconfig(learner):
    learner.run("start", EXERCISE)
    original = learner.workspace.kubeconfig.read_text()
    learner.kubectl("config", "set-context", "--current", "--namespace=elsewhere")
    learner.kubectl("config", "set-credentials", "nobody", "--token=none")
    learner.kubectl("config", "set-context", "other", "--cluster=kubelings", "--user=nobody")
    learner.kubectl("config", "use-context", "other")
    learner.run("reset", "--yes")
    assert learner.workspace.kubeconfig.read_text() == original
