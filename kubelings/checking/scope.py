"""The part of a cluster that one task may use, so that several tasks can be live at once."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from kubelings.cluster.backend import CONTROL_PLANE, NAMESPACE, NODES


@dataclass(frozen=True)
class Scope:
    """Where a task runs, and what it was generated from. An exercise has the defaults."""

    namespace: str = NAMESPACE
    nodes: tuple[str, ...] = NODES
    seed: int = 0
    parameters: Mapping[str, Any] = field(default_factory=dict)  # Must suit JSON.

    @property
    def workers(self) -> tuple[str, ...]:
        """Its nodes, less the control plane."""
        return tuple(name for name in self.nodes if name != CONTROL_PLANE)


DEFAULT_SCOPE = Scope()
