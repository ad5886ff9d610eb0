"""A required node affinity names a zone that has no nodes."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Obj, Snapshot, Stage

ZONE = "topology.kubernetes.io/zone"


def requiring(*zones: str) -> Obj:
    term = {"matchExpressions": [{"key": ZONE, "operator": "In", "values": zones}]}
    terms = {"nodeSelectorTerms": [term]}
    return {"nodeAffinity": {"requiredDuringSchedulingIgnoredDuringExecution": terms}}


class RetiredZone(Fault):
    stage = Stage.SCHEDULING

    def applies(self) -> bool:
        return len(self.app.nodes) > 1

    def inject(self, manifests: Manifests) -> None:
        retired = self.system.site.zones[self.app.nodes[0]][:-1] + "d"
        manifests.pod_spec(self.app).setdefault("affinity", {}).update(requiring(retired))

    def symptom(self, cluster: Snapshot) -> object:
        return self.app.on(cluster).unschedulable

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_placed()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        zones = [self.system.site.zones[each] for each in app.nodes]
        return Guide(
            cause=f"`{app.name}` required a zone in which the cluster has no node.",
            found_by="No node matched its affinity. `kubectl describe` does not print that "
            "field, but `-o yaml` does.",
            hints=(
                f"Some of `{app.name}` is not running. Has each of its pods got a node?",
                f"Read `affinity` in `{kubectl.workload('get', '-o yaml')}`.",
                "Its pool decides where it runs, so the node affinity can go.",
            ),
            repair=kubectl.patch_pod({"affinity": {"nodeAffinity": None}}),
            other_repair=kubectl.patch_pod({"affinity": requiring(*zones)}),
            wrong_repair=kubectl.patch_pod({"affinity": requiring(zones[0])}),
        )
