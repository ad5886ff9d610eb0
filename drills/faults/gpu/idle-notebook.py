"""A forgotten notebook holds all of a node's GPUs."""

from collections.abc import Iterator

from kubelings.checking import (
    Goal,
    Guide,
    Manifests,
    NodeFault,
    Snapshot,
    idle_pod_spec,
    manifest,
    toleration_for,
)

GPU = "nvidia.com/gpu"
POD = "notebook"


class IdleNotebook(NodeFault):
    def applies(self) -> bool:
        return self.pool.has_gpus

    def touches(self) -> set[str]:
        return {self.node, "override"}

    def inject(self, manifests: Manifests) -> None:
        spec = idle_pod_spec({GPU: 4}) | {
            "nodeSelector": {"kubernetes.io/hostname": self.node},
            "tolerations": [toleration_for(self.pool.taint)],
        }
        pod = manifest("Pod", POD, spec=spec)
        pod["metadata"]["annotations"] = {"note": "Idle for 19 days. Its owner says it may go."}
        manifests.before += [pod, lambda scene: scene.wait(lambda now: now.pod(POD).node, POD)]

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_available()

    def guide(self) -> Guide:
        app, node, kubectl = self.app, self.node, self.kubectl
        return Guide(
            cause=f"Pod `{POD}` held all four GPUs of `{node}`. A GPU is not shared, however "
            "idle its holder is.",
            found_by=f"The message said `Insufficient {GPU}`, and `kubectl describe node {node}` "
            "showed all four as allocated.",
            hints=(
                f"`{app.name}` is short of a pod. What has become of its GPU nodes?",
                f"Who holds the GPUs of `{node}`? See which pods run there.",
                f"`{POD}` is no part of the system, and its annotation says that it may go.",
            ),
            repair=f"kubectl delete pod {POD}",
            other_repair=f"kubectl delete pods --field-selector metadata.name={POD} --wait=false",
            wrong_repair=kubectl.workload("set resources", f"--limits={GPU}=0"),
        )
