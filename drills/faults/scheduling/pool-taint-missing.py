"""A pool has lost its taint, and other work has moved in."""

from collections.abc import Iterator, Sequence

from kubelings.checking import (
    App,
    Fault,
    Goal,
    Guide,
    Kubectl,
    Manifests,
    Obj,
    Pool,
    Snapshot,
    Stage,
)


def preferring(pool: str) -> Obj:
    term = {"matchExpressions": [{"key": "pool", "operator": "In", "values": [pool]}]}
    preferred = [{"weight": 100, "preference": term}]
    return {"nodeAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": preferred}}


class PoolTaintMissing(Fault):
    stage = Stage.AUDIT
    is_exclusive = True

    def applies(self) -> bool:
        return (
            self.app.kind == "Deployment"
            and not (self.app.reserved_pool or self.app.is_on_each_node)
            and any(pool.is_dedicated for pool in self.system.pools)
        )

    def affects(self) -> Sequence[App]:
        return self.system.apps

    def alert(self) -> str:
        return (
            f"The owners of the {self._pool().name} pool say that other work is slowing them down."
        )

    def inject(self, manifests: Manifests) -> None:
        for node in self._pool().nodes:
            manifests.nodes[node]["taints"] = []
        manifests.pod_spec(self.app)["affinity"] = preferring(self._pool().name)

    def symptom(self, cluster: Snapshot) -> object:
        return set(self.app.on(cluster).nodes) & set(self._pool().nodes)

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_placed()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        pool = self._pool()
        taint = f"kubectl taint nodes -l pool={pool.name} {pool.taint}"
        others = [each for each in self.system.apps if pool not in each.pools]
        return Guide(
            cause=f"The `{pool.name}` pool had no taint. A label and a selector keep its owner "
            "in, but only a taint keeps others out.",
            found_by=f"`kubectl get pods -A -o wide` showed `{app.name}` there, though it has no "
            "toleration.",
            hints=(
                "Every pod may be running, but is each where it should be?",
                f"Compare the taints of the `{pool.name}` pool with the statement.",
                "Put the taint back. `NoSchedule` evicts nothing, so then replace the pods that "
                "came in.",
            ),
            repair="\n".join([taint, *(Kubectl(each).restart() for each in others)]),
            other_repair="\n".join(
                [
                    taint,
                    kubectl.patch_pod({"affinity": None}),
                    *(Kubectl(each).restart() for each in others),
                ]
            ),
            wrong_repair=taint,
        )

    def _pool(self) -> Pool:
        return next(pool for pool in self.system.pools if pool.is_dedicated)
