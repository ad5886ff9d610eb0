"""CoreDNS is scaled to 0, so no name resolves."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage, is_ready


class ClusterDnsStopped(Fault):
    stage = Stage.SERVICE
    needs_containers = True

    def applies(self) -> bool:
        return self.app.calls is not None

    def touches(self) -> set[str]:
        return {"dns"}

    def inject(self, manifests: Manifests) -> None:
        stop = {"spec": {"replicas": 0}}
        manifests.before.append(
            lambda scene: scene.patch("Deployment", "coredns", stop, "kube-system")
        )

    def symptom(self, cluster: Snapshot) -> object:
        return self.health(cluster).of(self.app).is_available() and not self._finds_the_api(cluster)

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.app.on(cluster).goal("can look up a Service", self._finds_the_api(cluster))

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        return Guide(
            cause="CoreDNS had been scaled to 0. Every pod ran, and none could find another by "
            "name.",
            found_by="A lookup failed in every pod, and Service `kube-dns` had no endpoints.",
            hints=(
                f"`{app.name}` is running. Can it find what it calls?",
                "Try `nslookup` in a pod. What should answer it? See `kube-system`.",
                "Start CoreDNS again.",
            ),
            repair="kubectl -n kube-system scale deployment coredns --replicas=2",
            other_repair="kubectl -n kube-system scale deployment coredns --replicas=1",
            wrong_repair=kubectl.restart(),
        )

    def _finds_the_api(self, cluster: Snapshot) -> bool:
        pods = [pod["metadata"]["name"] for pod in self.app.on(cluster).pods if is_ready(pod)]
        lookup = ("timeout", "2", "nslookup", "-type=a", "kubernetes.default.svc.cluster.local")
        target = ("-n", self.app.namespace, *pods[:1])
        return bool(pods) and cluster.kubectl("exec", *target, "--", *lookup).succeeded
