"""Host ports, which only one pod on a node can hold."""

from collections.abc import Iterable
from dataclasses import dataclass

from kubelings.kube.objects import Obj, name_of, namespace_of
from kubelings.placement.resources import is_sidecar, neighbours

_EVERY_ADDRESS = "0.0.0.0"


@dataclass(frozen=True)
class HostPort:
    number: int
    protocol: str
    address: str

    def __str__(self) -> str:
        where = "" if self.address == _EVERY_ADDRESS else f" on {self.address}"
        return f"{self.number}/{self.protocol}{where}"

    def overlaps(self, other: "HostPort") -> bool:
        return (self.number, self.protocol) == (other.number, other.protocol) and (
            self.address == other.address or _EVERY_ADDRESS in (self.address, other.address)
        )


@dataclass(frozen=True)
class PortClash:
    port: HostPort
    holder: str  # namespace/name


def host_ports(pod: Obj) -> list[HostPort]:
    """List the host ports of containers and sidecars. On the host's network every port is one."""
    spec = pod.get("spec") or {}
    sidecars = filter(is_sidecar, spec.get("initContainers") or ())
    return [
        HostPort(number, port.get("protocol") or "TCP", port.get("hostIP") or _EVERY_ADDRESS)
        for container in (*sidecars, *(spec.get("containers") or ()))
        for port in container.get("ports") or ()
        if (number := port.get("hostPort") or (spec.get("hostNetwork") and port["containerPort"]))
    ]


def clashing_ports(pod: Obj, pods_on_node: Iterable[Obj]) -> list[PortClash]:
    if not (wanted := host_ports(pod)):
        return []
    return [
        PortClash(port, f"{namespace_of(other)}/{name_of(other)}")
        for other in neighbours(pod, pods_on_node)
        for port in wanted
        if any(map(port.overlaps, host_ports(other)))
    ]
