"""A Service's selector has a label that its pods lack."""

from collections.abc import Iterator

from kubelings.checking import Fault, Goal, Guide, Manifests, Snapshot, Stage


class SelectorTooNarrow(Fault):
    stage = Stage.SERVICE

    def applies(self) -> bool:
        return self.app.port > 0

    def inject(self, manifests: Manifests) -> None:
        manifests.find("Service", self.app.name, self.app.namespace)["spec"]["selector"][
            "track"
        ] = "stable"

    def symptom(self, cluster: Snapshot) -> object:
        return self.health(cluster).of(self.app).is_available()

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_reachable()

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        return Guide(
            cause=f"Service `{app.name}` also selected `track=stable`. A pod must have every "
            "label in a selector, so it had no endpoints.",
            found_by=f"`{kubectl('get endpointslices')}` listed no address for it, and its "
            "selector found no pod.",
            hints=(
                f"The pods of `{app.name}` look well. Can its callers reach them?",
                f"Look at `{kubectl('get endpointslices')}`, and try the Service's selector with "
                "`-l`.",
                "Make the selector and the template's labels agree.",
            ),
            repair=kubectl.patch(f"service/{app.name}", {"spec": {"selector": {"track": None}}}),
            other_repair=kubectl.patch_spec(
                {"template": {"metadata": {"labels": {"track": "stable"}}}}
            ),
            wrong_repair=kubectl.patch(f"service/{app.name}", {"spec": {"selector": None}}),
        )
