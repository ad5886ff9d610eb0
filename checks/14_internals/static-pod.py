import json
import secrets
import shlex
from collections.abc import Iterator

from kubelings.checking import Goal, Scene, Snapshot, dig, guard, images_of, is_ready

NODE = "worker-2"
FOLDER = "/etc/kubernetes/manifests"
IMAGE = "nginx:1.29-alpine"
RELIC = f"relic-{NODE}"


def leave_a_manifest(scene: Scene) -> None:
    # A static pod's identity is a hash of its manifest, and the last one may still be stopping.
    labels = {"batch": f"b{secrets.token_hex(4)}"}
    containers = [{"name": "relic", "image": IMAGE}]
    pod = {
        "apiVersion": "v1",
        "kind": "Pod",
        "metadata": {"name": "relic", "namespace": scene.namespace, "labels": labels},
        "spec": {"terminationGracePeriodSeconds": 1, "containers": containers},
    }
    manifest = shlex.quote(json.dumps(pod, indent=2))
    script = f"mkdir -p {FOLDER} && cd {FOLDER} && rm -rf ./* && echo {manifest} > legacy.yaml"
    scene.on_node(NODE, script, check=True)


def symptom(cluster: Snapshot) -> bool:
    return is_ready(cluster.pod(RELIC).obj) and not cluster.pod(f"beacon-{NODE}").obj


def check(cluster: Snapshot) -> Iterator[Goal]:
    trace = _trace_of_relic(cluster)
    yield Goal(
        f"relic is gone from {NODE} for good", not trace, trace or "its kubelet no longer lists it"
    )
    beacon = cluster.pod(f"beacon-{NODE}")
    annotations = dig(beacon.obj, "metadata", "annotations", default={})
    is_static = "kubernetes.io/config.mirror" in annotations
    seen = "it has the mirror annotation" if is_static else "it is an ordinary pod"
    yield beacon.goal("is the mirror of a static pod", is_static, seen)
    yield beacon.runs_on(NODE)
    images = images_of(beacon.obj)
    yield beacon.goal("runs the image in beacon.yaml", images == [IMAGE], ", ".join(images))
    yield guard(cluster.node(NODE).is_ready())


def _trace_of_relic(cluster: Snapshot) -> str:
    """A deleted mirror is away for a moment, so the kubelet's own list decides."""
    if cluster.pod(RELIC).obj:
        return f"pod {RELIC} is there"
    if not cluster.node(NODE).is_ready():
        return "its kubelet is silent"
    ran = cluster.kubectl("get", "--raw", f"/api/v1/nodes/{NODE}/proxy/pods")
    if not ran.succeeded:
        return "its kubelet did not answer"
    return "the kubelet still runs it" if f'"{RELIC}"' in ran.output else ""
