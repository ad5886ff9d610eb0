"""A StatefulSet's partition holds its pod at the old release."""

from kubelings.checking import Guide, Obj, ReleaseFault


class PartitionLeftSet(ReleaseFault):
    def applies(self) -> bool:
        return self.app.kind == "StatefulSet"

    def obstacle(self) -> Obj:
        return {"updateStrategy": {"rollingUpdate": {"partition": 1}}}

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        return Guide(
            cause=f"`{app.name}` had `partition: 1`, which updates only the pods from ordinal 1 "
            "up. Its only pod is 0.",
            found_by="The pod's `RELEASE` differed from the template's, and `kubectl describe` "
            "showed the partition.",
            hints=(
                f"Which release do the pods of `{app.name}` run, and which does its template have?",
                f"Read `Update Strategy` in `{kubectl.workload('describe')}`.",
                "Lower the partition. Below it, even a deleted pod comes back at the old revision.",
            ),
            repair=kubectl.patch_spec({"updateStrategy": {"rollingUpdate": {"partition": 0}}}),
            other_repair=kubectl.patch_spec({"updateStrategy": None}),
            wrong_repair=kubectl.pods("delete"),
        )
