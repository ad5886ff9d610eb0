"""A Service selects other workloads' pods as well as its own."""

from collections.abc import Iterator

from kubelings.checking import App, Fault, Goal, Guide, Manifests, Snapshot, Stage


class SelectorTooWide(Fault):
    stage = Stage.SERVICE

    def applies(self) -> bool:
        return self.app.port > 0 and len(self._neighbours()) > 0

    def inject(self, manifests: Manifests) -> None:
        manifests.find("Service", self.app.name, self.app.namespace)["spec"]["selector"] = {
            "tier": "backend"
        }

    def symptom(self, cluster: Snapshot) -> object:
        return self.health(cluster).of(self.app).is_available()

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_reachable()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        return Guide(
            cause=f"Service `{app.name}` selected `tier=backend`, which other workloads have "
            "too, so some requests went to them.",
            found_by=f"`{kubectl('get endpointslices')}` listed more addresses for it than it "
            "has pods.",
            hints=(
                f"The pods of `{app.name}` look well. Can its callers reach them?",
                f"Count its endpoints in `{kubectl('get endpointslices')}`. Whose are they?",
                "Select by a label that only its own pods have.",
            ),
            repair=kubectl.patch(f"service/{app.name}", {"spec": {"selector": {"app": app.name}}}),
            other_repair=kubectl(f"set selector service {app.name} app={app.name}"),
            wrong_repair=kubectl.patch(
                f"service/{app.name}", {"spec": {"selector": {"app": self._neighbours()[0].name}}}
            ),
        )

    def _neighbours(self) -> list[App]:
        apps = self.system.apps
        return [app for app in apps if app != self.app and app.namespace == self.app.namespace]
