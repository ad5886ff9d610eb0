"""A DaemonSet updates only the pods that someone deletes."""

from collections.abc import Iterator
from typing import Self

from kubelings.checking import (
    Guide,
    Obj,
    ReleaseFault,
    System,
)


class UpdateOnDelete(ReleaseFault):
    @classmethod
    def candidates(cls, system: System) -> Iterator[Self]:
        return (cls(system, app) for app in system.apps if app.kind == "DaemonSet")

    def obstacle(self) -> Obj:
        return {"updateStrategy": {"type": "OnDelete", "rollingUpdate": None}}

    def guide(self) -> Guide:
        app, kubectl = self.app, self.kubectl
        one_by_one = " -o name | xargs -n 1 " + kubectl("delete")
        return Guide(
            cause=f"`{app.name}` had the update strategy `OnDelete`, so its new template applied "
            "only to pods yet to be created.",
            found_by=f"`{kubectl.workload('get')}` showed 0 under `UP-TO-DATE`.",
            hints=(
                f"Which release do the pods of `{app.name}` run, and which does its template have?",
                f"Read `updateStrategy` in `{kubectl.workload('get', '-o yaml')}`.",
                "Have it roll by itself, or delete its pods one at a time.",
            ),
            repair=kubectl.patch_spec({"updateStrategy": {"type": "RollingUpdate"}}),
            other_repair=kubectl.pods("get") + one_by_one,
            wrong_repair=kubectl.restart(),
        )
