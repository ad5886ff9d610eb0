"""A Deployment is paused, so its new template never rolls out."""

from kubelings.checking import Guide, Obj, ReleaseFault


class RolloutPaused(ReleaseFault):
    def applies(self) -> bool:
        return self.app.kind == "Deployment"

    def obstacle(self) -> Obj:
        return {"paused": True}

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        return Guide(
            cause=f"`{app.name}` was paused. A paused Deployment accepts changes to its "
            "template, and acts on none.",
            found_by="`UP-TO-DATE` was 0 with every pod ready, and `kubectl describe` gave the "
            "reason `DeploymentPaused`.",
            hints=(
                f"Which release do the pods of `{app.name}` run, and which does its template have?",
                f"Read the conditions in `{kubectl.workload('describe')}`.",
                "Resume the rollout. Deleting pods only brings back the old ones.",
            ),
            repair=kubectl.workload("rollout resume"),
            other_repair=kubectl.patch_spec({"paused": False}),
            wrong_repair=kubectl.pods("delete"),
        )
