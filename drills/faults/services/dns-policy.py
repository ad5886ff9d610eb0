"""A pod uses its node's resolver, which knows no Service."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage, is_ready


class DnsPolicy(Fault):
    stage = Stage.RUNNING
    needs_containers = True
    fields = ("dns",)

    def applies(self) -> bool:
        return self.app.calls is not None

    def touches(self) -> set[str]:
        return super().touches() | {"dns"}

    def inject(self, manifests: Manifests) -> None:
        manifests.pod_spec(self.app)["dnsPolicy"] = "Default"

    def symptom(self, cluster: Snapshot) -> object:
        return self.health(cluster).of(self.app).is_available() and not self._finds_the_api(cluster)

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.app.on(cluster).goal("can look up a Service", self._finds_the_api(cluster))

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        return Guide(
            cause=f"`{app.name}` had `dnsPolicy: Default`. In spite of its name that means the "
            "node's resolver; a pod's default is `ClusterFirst`.",
            found_by="A lookup failed in this pod and worked in others, and its "
            "`/etc/resolv.conf` named another server.",
            hints=(
                f"`{app.name}` is running. Can it find what it calls?",
                "Compare `/etc/resolv.conf` in its pod with that in another, by `kubectl exec`.",
                "Give it the cluster's DNS.",
            ),
            repair=kubectl.patch_pod({"dnsPolicy": "ClusterFirst"}),
            other_repair=kubectl.patch_pod({"dnsPolicy": None}),
            wrong_repair="kubectl -n kube-system rollout restart deployment coredns",
        )

    def _finds_the_api(self, cluster: Snapshot) -> bool:
        pods = [pod["metadata"]["name"] for pod in self.app.on(cluster).pods if is_ready(pod)]
        lookup = ("timeout", "2", "nslookup", "-type=a", "kubernetes.default.svc.cluster.local")
        target = ("-n", self.app.namespace, *pods[:1])
        return bool(pods) and cluster.kubectl("exec", *target, "--", *lookup).succeeded
