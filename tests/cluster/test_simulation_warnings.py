"""Simulated nodes say at once when a result would need a container."""

import pytest

from kubelings.addons.pod.programs import ADDON_LABEL
from kubelings.cluster.backend import WARNING_WEBHOOK
from kubelings.cluster.embedded.webhook import review
from kubelings.kube.objects import name_of, namespace_of
from tests.harness import PATIENCE, eventually
from tests.objects import deployment, plain, pod

WARNING = "no container runs on these simulated nodes"
HOOKS = "ValidatingWebhookConfiguration"
COMMAND = {"command": ["nonesuch"]}
ACTION = {"exec": COMMAND}


def workload(kind, container=None, **spec):
    obj = deployment("web", 1) | {"kind": kind}
    obj["spec"]["template"]["spec"] = pod("web", container, **spec)["spec"]
    if kind == "Job":
        obj["apiVersion"], obj["spec"] = "batch/v1", {"template": obj["spec"]["template"]}
    elif kind == "DaemonSet":
        del obj["spec"]["replicas"]
    elif kind == "ReplicationController":
        obj["apiVersion"], obj["spec"]["selector"] = "v1", {"app": "web"}
    return obj


def warning_for(api, obj):
    path = api.resource_of(obj).path(namespace_of(obj))
    return api.open("POST", path, obj, {"dryRun": "All"}).headers.get("Warning", "")


def test_what_needs_a_container_is_warned_about_and_the_rest_is_not(cluster):
    job = workload("Job", restartPolicy="OnFailure")
    schedule = {"schedule": "@daily", "jobTemplate": {"spec": job["spec"]}}
    kinds = ("Deployment", "ReplicaSet", "StatefulSet", "DaemonSet", "ReplicationController")
    warned = [
        (job, "its pods never finish"),
        (plain("CronJob", "nightly", api_version="batch/v1", spec=schedule), "never finish"),
        (pod("p", restartPolicy="Never"), "it never finishes"),
        (pod("p", COMMAND), "command is not run"),
        (pod("p", {"args": ["-v"]}), "command is not run"),
        (pod("p", {"stdin": True}), "nothing to attach to"),
        (pod("p", {"image": "docker.io/library/busybox:1.37"}), "would exit at once"),
        (pod("p", {"lifecycle": {"preStop": ACTION}}), "hooks are not run"),
        (pod("p", initContainers=[{"name": "i", "image": "nginx"}]), "init containers"),
        (pod("p", activeDeadlineSeconds=5), "deadline"),
        *((pod("p", {f"{each}Probe": ACTION}), "probes") for each in ("startup", "liveness")),
        *((workload(kind, {"readinessProbe": ACTION}), "probes") for kind in kinds),
    ]
    for obj, expected in warned:
        said = warning_for(cluster.api, obj)
        assert WARNING in said and expected in said, obj
    addon = workload("DaemonSet", COMMAND)
    addon["spec"]["template"]["metadata"]["labels"][ADDON_LABEL] = "gpu"
    for obj in (pod("p"), addon, *map(workload, kinds)):
        assert warning_for(cluster.api, obj) == "", obj


def test_an_update_is_warned_about_only_for_what_it_changes():
    def warnings(old, new):
        return review({"uid": "1", "oldObject": old, "object": new})["response"].get("warnings")

    old = workload("Deployment", COMMAND)
    assert warnings(old, old | {"spec": old["spec"] | {"replicas": 3}}) is None
    assert "command" in warnings(old, workload("Deployment", {"command": ["other"]}))[0]


@pytest.mark.parametrize("restart", ["Always", "Never"])
def test_kubectl_run_attached_returns_and_says_why(learner, restart):
    cluster = learner.cleared()
    flags = ("-i", "--rm", f"--restart={restart}", "--image=busybox:1.37")
    said = learner.kubectl("run", "try", *flags, "--", "sh", expect=1, timeout=PATIENCE).stderr
    assert f"Warning: {WARNING}" in said and "no container runs here" in said
    eventually(lambda: not cluster.api.get("Pod", "try", "kubelings"))


def test_kubectl_debug_returns_and_says_why(learner):
    learner.cleared()
    assert learner.kubectl("run", "web", "--image=nginx:1.29-alpine").stderr == ""
    debug = ("debug", "web", "-i", "--image=busybox:1.37")
    said = learner.kubectl(*debug, expect=1, timeout=PATIENCE).stderr
    assert "its debug container does nothing" in said and "no container runs here" in said


def test_the_warning_survives_a_reset_and_being_changed_or_deleted(learner):
    api = learner.cluster.api
    before = api.get(HOOKS, WARNING_WEBHOOK)
    learner.cleared()
    assert api.get(HOOKS, WARNING_WEBHOOK) == before
    api.patch(HOOKS, name_of(before), {"webhooks": None})
    eventually(lambda: api.get(HOOKS, WARNING_WEBHOOK).get("webhooks") == before["webhooks"])
    api.delete(HOOKS, WARNING_WEBHOOK)
    eventually(lambda: api.get(HOOKS, WARNING_WEBHOOK))
    eventually(lambda: WARNING in warning_for(api, pod("p", COMMAND)))
