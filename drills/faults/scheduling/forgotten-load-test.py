"""A pod from a finished load test still holds a node's CPU."""

from collections.abc import Iterator

from kubelings.checking import (
    Goal,
    Guide,
    Manifests,
    NodeFault,
    Scene,
    Snapshot,
    allocatable,
    idle_pod_spec,
    manifest,
    node_of,
    pod_requests,
)

POD = "load-test"


class ForgottenLoadTest(NodeFault):
    def inject(self, manifests: Manifests) -> None:
        manifests.before.append(self._fill_the_node)

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_available()

    def guide(self) -> Guide:
        app, node, kubectl = self.app, self.node, self.kubectl
        return Guide(
            cause=f"Pod `{POD}` had requested all the CPU of `{node}`. The scheduler goes by "
            "requests, however idle a pod is.",
            found_by=f"The message said `Insufficient cpu`, and `kubectl describe node {node}` "
            "listed who had requested it.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                f"See what has been requested, and by whom, in `kubectl describe node {node}`.",
                f"`{POD}` is no part of the system, and its annotation says that it may go.",
            ),
            repair=f"kubectl delete pod {POD}",
            other_repair=f"kubectl delete pods --field-selector metadata.name={POD} --wait=false",
            wrong_repair=kubectl.workload("set resources", "--requests=cpu=0"),
        )

    def _fill_the_node(self, scene: Scene) -> None:
        cluster = scene.snapshot()
        pods = [pod for pod in scene.items("Pod", "") if node_of(pod) == self.node]
        requested = sum(pod_requests(pod).get("cpu", 0) for pod in pods)
        free = allocatable(cluster.get("Node", self.node))["cpu"] - requested
        spec = idle_pod_spec({"cpu": f"{free}m"}) | {"nodeName": self.node}
        pod = manifest("Pod", POD, spec=spec)
        pod["metadata"]["annotations"] = {"note": "Finished last week. Safe to delete."}
        scene.apply(pod)
