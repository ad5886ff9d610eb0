"""A node was cordoned for maintenance, and never uncordoned."""

from collections.abc import Iterator

from kubelings.checking import Goal, Guide, Manifests, NodeFault, Snapshot, toleration_for


class CordonLeftOn(NodeFault):
    def inject(self, manifests: Manifests) -> None:
        manifests.nodes[self.node]["cordon"] = True

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).node_is_as_stated(self.node)

    def guide(self) -> Guide:
        app, node, kubectl = self.app, self.node, self.kubectl
        tolerations = [toleration_for("node.kubernetes.io/unschedulable:NoSchedule")]
        return Guide(
            cause=f"`{node}` was left cordoned, and `{app.name}` cannot do without it.",
            found_by="`kubectl get nodes` showed `SchedulingDisabled`, and the scheduler "
            "counted a node that was unschedulable.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                "Look at the `STATUS` column of `kubectl get nodes`.",
                f"Nothing is wrong with `{node}` but its cordon.",
            ),
            repair=f"kubectl uncordon {node}",
            other_repair=kubectl.patch(f"node/{node}", {"spec": {"unschedulable": None}}),
            wrong_repair=kubectl.patch_pod({"tolerations": tolerations}),
        )
