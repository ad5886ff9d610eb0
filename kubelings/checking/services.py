"""Goals about where a Service leads, read from its EndpointSlices. No traffic is sent."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from kubelings.checking.api_object import ApiObject
from kubelings.checking.goals import Goal, guard, listed
from kubelings.checking.workloads import Workload
from kubelings.kube.objects import Obj, dig, labels_of, name_of

if TYPE_CHECKING:
    from kubelings.checking.snapshot import Snapshot

_SLICE_CONTROLLER = "endpointslice-controller.k8s.io"


@dataclass(frozen=True)
class Endpoint:
    """A ready endpoint. `target` is a pod's name, or an address if it stands for no pod.

    `ports` leads from the name of a Service's port to the number on the pod.
    """

    target: str
    hostname: str
    ports: dict[str, int]
    handwritten: bool


class Service(ApiObject):
    """A Service. Where it leads is read from its EndpointSlices, and no traffic is sent."""

    def __init__(self, cluster: "Snapshot", name: str, namespace: str | None = None) -> None:
        super().__init__(cluster, "Service", name, namespace)

    @property
    def address(self) -> str:
        """Its cluster IP; empty if it has none."""
        address = str(self.spec.get("clusterIP", ""))
        return "" if address == "None" else address

    @property
    def slices(self) -> list[Obj]:
        """Its EndpointSlices, less those of an earlier Service of this name."""
        return [
            each
            for each in self._cluster.all("EndpointSlice", self.namespace)
            if labels_of(each).get("kubernetes.io/service-name") == self.name
            and not any(
                owner["kind"] == "Service" and owner["uid"] != dig(self.obj, "metadata", "uid")
                for owner in dig(each, "metadata", "ownerReferences", default=[])
            )
        ]

    @property
    def endpoints(self) -> list[Endpoint]:
        """Its ready endpoints."""
        return [
            Endpoint(
                dig(endpoint, "targetRef", "name") or endpoint["addresses"][0],
                endpoint.get("hostname", ""),
                {port.get("name", ""): port.get("port", 0) for port in each.get("ports") or []},
                labels_of(each).get("endpointslice.kubernetes.io/managed-by") != _SLICE_CONTROLLER,
            )
            for each in self.slices
            for endpoint in each.get("endpoints") or []
            if dig(endpoint, "conditions", "ready") is not False
        ]

    def port(self, number: int) -> Obj:
        """The entry in `spec.ports` for this TCP port; empty if there is none."""
        ports: list[Obj] = self.spec.get("ports", [])
        return next((p for p in ports if (p["port"], p["protocol"]) == (number, "TCP")), {})

    def targets(self, number: int) -> dict[str, int]:
        """The pods that a connection to this port may reach, and on which port of theirs."""
        if not (port := self.port(number)):
            return {}
        name = port.get("name", "")
        return {each.target: each.ports[name] for each in self.endpoints if name in each.ports}

    def leads_to(self, workload: Workload) -> Goal:
        """Its selector finds every pod of the workload, and each is ready."""
        found = {each.target for each in self.endpoints if not each.handwritten}
        pods = set(map(name_of, workload.pods))
        seen = f"its selector finds {len(pods & found)} ready, of {len(pods)}"
        claim = f"leads to every pod of {workload.kind} {workload.name}"
        return self.goal(claim, bool(pods) and pods <= found, seen)

    def leads_only_to(self, *workloads: Workload) -> Goal:
        """Each ready endpoint is a pod of these workloads."""
        pods = {name_of(pod) for workload in workloads for pod in workload.pods}
        others = sorted({each.target for each in self.endpoints} - pods)
        seen = f"it leads to {listed(others)}" if others else ""
        return self.goal("leads to no other pod", not others, seen)

    def keeps_port(self, number: int) -> Goal:
        """A guard: it still offers this TCP port."""
        offered = listed(str(port["port"]) for port in self.spec.get("ports", []))
        is_there = bool(self.port(number))
        return guard(self.goal(f"still offers port {number}", is_there, f"it offers {offered}"))
