"""An init container waits for a Service that has been retired."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage, dig


class InitWaitsForEver(Fault):
    stage = Stage.INIT
    needs_containers = True

    def inject(self, manifests: Manifests) -> None:
        name = "session-cache.kubelings.svc.cluster.local"
        wait = f"until nslookup {name} > /dev/null; do echo waiting for {name}; sleep 2; done"
        container = {"name": "wait", "image": "busybox:1.37", "command": ["sh", "-c", wait]}
        init = container | {"resources": {"requests": {"cpu": "10m"}, "limits": {"memory": "32Mi"}}}
        manifests.pod_spec(self.app)["initContainers"] = [init]

    def symptom(self, cluster: Snapshot) -> object:
        statuses = (
            dig(pod, "status", "initContainerStatuses", 0) for pod in self.app.on(cluster).pods
        )
        return any(dig(status, "state", "running") for status in statuses)

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_available()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        logs = kubectl(f"logs -l app={app.name} -c wait")
        return Guide(
            cause=f"An init container of `{app.name}` waited for the Service `session-cache`, "
            "which is no part of the system.",
            found_by=f"Its pods stayed at `Init:0/1`, and `{logs}` said what they were waiting "
            "for.",
            hints=(
                f"The pods of `{app.name}` have nodes, and still do not run. How far did they get?",
                f"Read `{logs}`.",
                "The statement has no such Service, so the init container can go.",
            ),
            repair=kubectl.patch_pod({"initContainers": None}),
            other_repair=kubectl.patch_pod(
                {"initContainers": [{"name": "wait", "command": ["true"]}]}
            ),
            wrong_repair=kubectl.restart(),
        )
