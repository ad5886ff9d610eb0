"""The reporter does not tolerate the taint that waits for its report."""

from collections.abc import Iterator, Sequence

from kubelings.checking import App, Goal, Guide, Manifests, NodeFault, Obj, Snapshot, toleration_for

TAINT = "readiness.k8s.io/DOKSCriticalComponentsReady"


class ReporterDeadlock(NodeFault):
    def applies(self) -> bool:
        return self.pool.has_agents

    def affects(self) -> Sequence[App]:
        return self.system.apps_on(*self.pool.nodes)

    def touches(self) -> set[str]:
        return {*self.pool.nodes}

    def inject(self, manifests: Manifests) -> None:
        for node in self.pool.nodes:
            manifests.nodes[node]["taints"].append(f"{TAINT}=pending:NoSchedule")
        install = next(step for step in manifests.before if isinstance(step, dict))
        install["addon"]["without-toleration"] = ["readiness-reporter"]

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).agents_guard_their_nodes()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl

        def tolerate(toleration: Obj) -> str:
            patch = {"spec": {"template": {"spec": {"tolerations": [toleration]}}}}
            return kubectl.patch("-n kube-system daemonset/readiness-reporter", patch)

        return Guide(
            cause="The taint waited for the conditions, and `readiness-reporter`, which writes "
            "them, waited for the taint to go.",
            found_by="The conditions were missing, not False, and the reporter's DaemonSet "
            "wanted no pods.",
            hints=(
                f"Some of `{app.name}` is not running. Which taint keeps it off a node, and who "
                "put it there?",
                "Who should report the conditions? See `kubectl -n kube-system get daemonsets`.",
                "Whatever helps to lift a readiness taint must tolerate it.",
            ),
            repair=tolerate({"key": TAINT, "operator": "Exists"}),
            other_repair=tolerate(toleration_for(f"{TAINT}=pending:NoSchedule")),
            wrong_repair="kubectl delete nodereadinessrule critical-components",
        )
