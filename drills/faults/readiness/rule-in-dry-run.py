"""The rule was left in dry run, so it protects nothing."""

from collections.abc import Iterator, Sequence

from kubelings.checking import App, Fault, Goal, Guide, Manifests, Snapshot, Stage, dig

RULE = "critical-components"


class RuleInDryRun(Fault):
    stage = Stage.AUDIT

    def applies(self) -> bool:
        return self.app.is_on_each_node and self.app.pools[0].has_agents

    def affects(self) -> Sequence[App]:
        return []

    def touches(self) -> set[str]:
        return {*self.app.nodes, "controller"}

    def alert(self) -> str:
        return "Last night a node's network agent failed, and the node went on taking pods."

    def inject(self, manifests: Manifests) -> None:
        patch = {"spec": {"dryRun": True}}
        manifests.before.append(lambda scene: scene.patch("NodeReadinessRule", RULE, patch))

    def symptom(self, cluster: Snapshot) -> object:
        return dig(cluster.get("NodeReadinessRule", RULE), "spec", "dryRun")

    def goals(self, cluster: Snapshot) -> Iterator[Goal]:
        yield self.health(cluster).agents_guard_their_nodes()

    def guide(self) -> Guide:
        kubectl = self.kubectl

        def set_dry_run(value: bool | None) -> str:
            return kubectl.patch(
                f"nodereadinessrule/{RULE} --type=merge", {"spec": {"dryRun": value}}
            )

        return Guide(
            cause=f"Rule `{RULE}` had `dryRun: true`, so it reported what it would do and "
            "tainted nothing.",
            found_by="Nothing looked broken. The rule's own YAML had the field, and "
            "`dryRunResults` in its status.",
            hints=(
                "The agents are well now. What should have happened when one was not?",
                f"Read all of `kubectl get nodereadinessrule {RULE} -o yaml`.",
                "End the dry run.",
            ),
            repair=set_dry_run(False),
            other_repair=set_dry_run(None),
            wrong_repair="kubectl -n nrr-system rollout restart deployment",
        )
