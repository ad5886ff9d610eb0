"""The container runtime's interface, and a simulated one that never runs a pod's command."""

from collections.abc import Callable
from typing import Protocol

from kubelings.kube.objects import Obj

NO_CONTAINER = (
    "no container runs here: the embedded cluster's nodes are simulated. For real containers, "
    "start Docker or Podman and run `kubelings init --backend kind`."
)


class Container(Protocol):
    """One run of one container. After it exits, the kubelet asks for a new one."""

    def exit_code(self) -> int | None:
        """The exit code, or None while it runs."""

    def is_ready(self) -> bool: ...

    def logs(self) -> bytes:
        """Everything that it has printed so far."""

    def local_port(self, port: int) -> int | None:
        """The loopback port that really serves one of the pod's ports, if any does."""

    def stop(self) -> None: ...


class Runtime(Protocol):
    def start(self, pod: Obj, spec: Obj, on_change: Callable[[], None]) -> Container | None:
        """Start the container with this spec, or return None to leave it to the next runtime.

        Called on the kubelet's one thread, so it must not block for long. `on_change` may be
        called from any thread, when the container exits or its readiness changes.
        """


class SimulatedRuntime:
    """Reports every container as started and ready, and runs nothing."""

    def start(self, pod: Obj, spec: Obj, on_change: Callable[[], None]) -> Container:
        return SimulatedContainer()


class SimulatedContainer:
    def exit_code(self) -> int | None:
        return None

    def is_ready(self) -> bool:
        return True

    def logs(self) -> bytes:
        return f"kubelings: {NO_CONTAINER}\n".encode()

    def local_port(self, port: int) -> int | None:
        return None

    def stop(self) -> None:
        return
