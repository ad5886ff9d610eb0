"""A copied toleration has let a workload into another's pool."""

from collections.abc import Iterator, Sequence

from kubelings.checking import (
    App,
    Fault,
    Goal,
    Guide,
    Manifests,
    Obj,
    Pool,
    Snapshot,
    Stage,
    toleration_for,
)


def preferring(pool: str) -> Obj:
    term = {"matchExpressions": [{"key": "pool", "operator": "In", "values": [pool]}]}
    preferred = [{"weight": 100, "preference": term}]
    return {"nodeAffinity": {"preferredDuringSchedulingIgnoredDuringExecution": preferred}}


class BorrowedToleration(Fault):
    stage = Stage.AUDIT
    is_exclusive = True

    def applies(self) -> bool:
        return (
            self.app.kind == "Deployment"
            and not (self.app.reserved_pool or self.app.is_on_each_node)
            and any(pool.is_dedicated for pool in self.system.pools)
        )

    def affects(self) -> Sequence[App]:
        return [self.app, *self.system.apps_on(*self._pool().nodes)]

    def alert(self) -> str:
        return (
            f"The owners of the {self._pool().name} pool say that other work is slowing them down."
        )

    def inject(self, manifests: Manifests) -> None:
        pool, spec = self._pool(), manifests.pod_spec(self.app)
        spec |= {"tolerations": [toleration_for(pool.taint)], "affinity": preferring(pool.name)}

    def symptom(self, cluster: Snapshot) -> object:
        return set(self.app.on(cluster).nodes) & set(self._pool().nodes)

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_placed()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        return Guide(
            cause=f"`{app.name}` tolerated the taint of the `{self._pool().name}` pool, and "
            "preferred its nodes.",
            found_by="Nothing had failed. `kubectl get pods -A -o wide` showed it on a node "
            "that the statement does not give it.",
            hints=(
                "Every pod may be running, but is each where it should be?",
                f"How did `{app.name}` get past that node's taint?",
                "Take the toleration away. A selector would hide it, and leave it there.",
            ),
            repair=kubectl.patch_pod({"tolerations": None, "affinity": None}),
            other_repair=kubectl.patch_pod({"tolerations": []}),
            wrong_repair=kubectl.patch_pod({"nodeSelector": {"pool": app.pools[0].name}}),
        )

    def _pool(self) -> Pool:
        return next(pool for pool in self.system.pools if pool.is_dedicated)
