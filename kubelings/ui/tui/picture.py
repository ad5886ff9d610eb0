"""What the screen shows of the cluster: small and comparable, so only a change is redrawn."""

from dataclasses import dataclass
from enum import Enum, auto

from kubelings.cluster.backend import NAMESPACE


class Health(Enum):
    FAILING = auto()
    WAITING = auto()
    LEAVING = auto()
    WELL = auto()
    FINISHED = auto()


@dataclass(frozen=True)
class PodSketch:
    namespace: str
    name: str
    health: Health
    state: str  # For a pod with no node, the scheduler's reasons in plain words.

    @property
    def title(self) -> str:
        return self.name if self.namespace == NAMESPACE else f"{self.namespace}/{self.name}"


@dataclass(frozen=True)
class Fact:
    text: str
    health: Health | None = None  # None where we cannot know which way is the good one.


@dataclass(frozen=True)
class NodeSketch:
    name: str
    is_ready: bool
    is_cordoned: bool
    taints: tuple[str, ...]
    labels: tuple[str, ...]
    conditions: tuple[Fact, ...]
    gpus: tuple[Fact, ...]
    requested: str
    pods: tuple[PodSketch, ...]
    more_pods: int
    system_pods: int  # Those that are well, and so only counted.


@dataclass(frozen=True)
class Picture:
    nodes: tuple[NodeSketch, ...] = ()
    pending: tuple[PodSketch, ...] = ()
    more_pending: int = 0


@dataclass(frozen=True)
class Happening:
    time: str
    is_warning: bool
    reason: str
    about: str
    message: str
