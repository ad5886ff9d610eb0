"""A rollout must add a pod first, and no node can take one."""

from kubelings.checking import Guide, Obj, ReleaseFault, Snapshot


class SurgeHasNoRoom(ReleaseFault):
    def applies(self) -> bool:
        return self.app.is_on_each_node

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).unschedulable

    def obstacle(self) -> Obj:
        return {"strategy": {"rollingUpdate": {"maxSurge": 1, "maxUnavailable": 0}}}

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl

        def allow(surge: int, unavailable: int | str) -> str:
            limits = {"maxSurge": surge, "maxUnavailable": unavailable}
            return kubectl.patch_spec({"strategy": {"rollingUpdate": limits}})

        return Guide(
            cause=f"`{app.name}` allows one pod on a node and fills its pool, and with "
            "`maxUnavailable: 0` no old pod could go before a new one was ready.",
            found_by="One new pod was `Pending` beside the old ones, and the strategy said why "
            "none of them made way.",
            hints=(
                f"Which release do the pods of `{app.name}` run, and which does its template have?",
                "Why is the new pod `Pending`, and what does the Deployment's strategy wait for?",
                "Let the rollout take one pod away first.",
            ),
            repair=allow(0, 1),
            other_repair=allow(1, "50%"),
            wrong_repair=kubectl.workload("rollout undo"),
        )
