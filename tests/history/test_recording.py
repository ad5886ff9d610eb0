"""What the audit log records of a real cluster, and who it takes for the learner."""

import base64
import json
import time

import pytest

from kubelings.checking import Action
from kubelings.cluster.audit import LOG_FILE
from kubelings.engine.connection import Cluster
from kubelings.kube.objects import dig, is_ready, name_of
from tests.harness import wait_for

IMAGE = "nginx:1.29-alpine"
HERE = "-n kubelings"


def run_pods(learner, *names):
    for name in names:
        learner.kubectl("run", name, f"--image={IMAGE}", "--labels=app=web")
    cluster = learner.cluster
    pods = cluster.cache.informer("Pod")
    wait_for(cluster, lambda: all(is_ready(pods.get(name, "kubelings") or {}) for name in names))


def config_map(name, data=None):
    metadata = {"name": name, "namespace": "kubelings"}
    return {"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata, "data": data or {}}


def test_the_learners_writes_are_told_in_order_and_no_one_elses(either_learner):
    learner, cluster = either_learner, either_learner.cleared()
    learner.kubectl("create", "configmap", "too-early")
    mark = json.loads(json.dumps(cluster.history.mark()))
    cluster.api.create(config_map("ours"))
    assert cluster.probes.kubectl(["create", "configmap", "probed"]).succeeded
    cluster.learner_api.apply(config_map("saved"))
    run_pods(learner, "a", "b")
    for command in (
        "delete pod a --dry-run=server",
        "create configmap dry --dry-run=server",
        "auth can-i get pods",
        "taint node worker-1 team=ml:NoSchedule",
        "cordon worker-1",
        "--as=somebody --as-group=system:masters label pod a tier=front",
        "delete pod a --force",
        "delete --raw /api/v1/namespaces/kubelings/pods?gracePeriodSeconds=1",
    ):
        learner.kubectl(*command.split())
    learner.kubectl("create", "configmap", "saved", expect=1)

    history = cluster.history.since(mark)
    assert history.is_complete
    assert [action.summary for action in history.actions] == [
        f"saved a file: apply configmap saved {HERE}",
        f"kubectl run a {HERE}",
        f"kubectl run b {HERE}",
        "kubectl taint node worker-1 (now team=ml:NoSchedule)",
        "kubectl cordon worker-1",
        f"kubectl label pod a tier=front {HERE}",
        f"kubectl delete pod a --force {HERE}",
        f"kubectl delete pods b --now {HERE}",
    ]
    assert [(each.name, each.code) for each in history.refused] == [("saved", 409)]
    assert abs(history.actions[0].at - time.time()) < 600
    gone = [pod for action in history.actions[-2:] for pod in action.objects]
    assert [(name_of(pod), pod["status"]["phase"]) for pod in gone] == [
        ("a", "Running"),
        ("b", "Running"),
    ]
    assert not dig(gone, 0, "metadata", "managedFields")
    with Cluster.connect(learner.workspace) as another:
        assert another.history.since(mark) == history


def test_no_secret_or_token_reaches_the_log(either_learner):
    learner, cluster = either_learner, either_learner.cleared()
    mark = cluster.history.mark()
    value = "hunter2-hunter2"
    encoded = base64.b64encode(value.encode()).decode()
    secret = {"apiVersion": "v1", "kind": "Secret", "metadata": {"name": "key"}}
    learner.kubectl("apply", "-f-", input=json.dumps(secret | {"stringData": {"a": value}}))
    not_base64 = json.dumps({"data": {"b": value}})
    assert value in learner.kubectl("patch", "secret", "key", "-p", not_base64, expect=1).stderr
    learner.kubectl("delete", "secret", "key", "--dry-run=server")
    learner.kubectl("delete", "secret", "key")
    learner.kubectl("create", "serviceaccount", "robot")
    token = learner.kubectl("create", "token", "robot").stdout.strip()
    review = {"apiVersion": "authentication.k8s.io/v1", "kind": "TokenReview"}
    learner.kubectl("create", "-f-", input=json.dumps(review | {"spec": {"token": token}}))

    actions = cluster.history.since(mark).actions
    assert [action.summary for action in actions] == [
        f"kubectl apply secret key {HERE}",
        f"kubectl patch secret key {HERE} (outcome not recorded)",
        f"kubectl delete secret key {HERE}",
        f"kubectl create serviceaccount robot {HERE}",
        f"kubectl create token robot {HERE}",
    ]
    assert [(each.request, each.response) for each in actions[:3]] == [(None, None)] * 3
    log = cluster.history._log.read(LOG_FILE, 0)[1].decode()
    assert "robot" in log
    assert [each for each in (value, encoded, token) if each in log] == []


def test_the_learner_and_kubelings_are_different_users(either_learner):
    whoami = ["auth", "whoami", "-o=jsonpath={.status.userInfo['username','groups']}"]
    cluster = either_learner.cleared()
    assert either_learner.kubectl(*whoami).stdout.startswith('learner ["system:masters"')
    assert cluster.probes.kubectl(whoami).output.split()[0].endswith("-admin")


def test_the_history_goes_on_when_the_log_is_rotated(either_cluster):
    cluster, mark = either_cluster, either_cluster.history.mark()
    # A dry run fills the log and is not kept.
    for number in range(4):
        cluster.learner_api.create(config_map(f"n{number}"))
        cluster.learner_api.create(config_map("big", {"x": "x" * 900_000}), dry_run=True)
        assert len(cluster.history.since(mark).actions) == number + 1
    assert cluster.history._log.rotated()
    with Cluster.connect(cluster.workspace) as another:
        history = another.history.since(mark)
    assert history.is_complete
    assert [action.name for action in history.actions] == ["n0", "n1", "n2", "n3"]


@pytest.mark.parametrize(
    ("subcommand", "patch", "options"),
    [("set", {"spec": None}, """-p '{"spec":null}'"""), ("patch", [{}], "--type=json -p '[{}]'")],
)
def test_a_patch_is_told_as_a_command_that_would_send_it(subcommand, patch, options):
    action = Action(0, "patch", "services", "web", request=patch, subcommand=subcommand)
    assert action.summary == f"kubectl patch service web {options}"
