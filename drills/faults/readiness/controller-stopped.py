"""The readiness controller is stopped, so a stale taint stays."""

from collections.abc import Iterator

from kubelings.checking import Goal, Guide, Manifests, NodeFault, Scene, Snapshot

TAINT = "readiness.k8s.io/DOKSCriticalComponentsReady"
CONTROLLER = "nrr-controller-manager"


class ControllerStopped(NodeFault):
    def applies(self) -> bool:
        return self.pool.has_agents

    def touches(self) -> set[str]:
        return {*self.system.site.workers, "controller"}

    def inject(self, manifests: Manifests) -> None:
        manifests.before.append(self._stop_and_taint)

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).agents_guard_their_nodes()

    def guide(self) -> Guide:
        app, node = self.app, self.node
        start = f"kubectl -n nrr-system scale deployment {CONTROLLER} --replicas=1"
        untaint = f"kubectl taint node {node} {TAINT}-"
        return Guide(
            cause=f"The readiness controller had been scaled to 0. `{node}` had recovered, and "
            "nothing was there to lift its taint.",
            found_by="The node met the rule and was tainted all the same, which leaves only the "
            "controller.",
            hints=(
                f"Some of `{app.name}` is not running. Which taint keeps it off a node, and who "
                "put it there?",
                f"The conditions of `{node}` are True. What should act on them? See `kubectl get "
                "deployments -A`.",
                "Start the controller, or the next failure will go unnoticed too.",
            ),
            repair=start,
            other_repair="\n".join([untaint, start]),
            wrong_repair=untaint,
        )

    def _stop_and_taint(self, scene: Scene) -> None:
        scene.patch("Deployment", CONTROLLER, {"spec": {"replicas": 0}}, "nrr-system")
        scene.wait(lambda now: not now.all("Pod", "nrr-system"), "the controller to stop")
        scene.change_node(self.node, {"taints": [f"{TAINT}=pending:NoSchedule"]})
