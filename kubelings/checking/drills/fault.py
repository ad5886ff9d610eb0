"""The base classes of the faults under `drills/faults/`."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum, auto
from typing import TYPE_CHECKING, ClassVar, Self

from kubelings.checking.drills.commands import Kubectl
from kubelings.checking.drills.manifests import Manifests
from kubelings.checking.drills.system import CONTAINER, App, Pool, System
from kubelings.checking.drills.system_health import SystemHealth
from kubelings.checking.goals import Goal
from kubelings.checking.scene import Scene
from kubelings.kube.objects import Obj, dig

if TYPE_CHECKING:
    from kubelings.checking.snapshot import Snapshot


class Stage(IntEnum):
    """Where in a pod's life a fault shows: `CONTROLLER`, `ADMISSION`, `QUEUE` (before the
    scheduler tries it), `SCHEDULING`, `INIT`, `IMAGE`, `CONFIGURATION`, `RUNNING` or `SERVICE`.

    An earlier fault hides a later one. An `AUDIT` finding stops nothing, and is never hidden.
    """

    CONTROLLER = auto()
    ADMISSION = auto()
    QUEUE = auto()
    SCHEDULING = auto()
    INIT = auto()
    IMAGE = auto()
    CONFIGURATION = auto()
    RUNNING = auto()
    SERVICE = auto()
    AUDIT = auto()


@dataclass(frozen=True)
class Guide:
    """What is said of a fault, in Markdown, and three bash scripts.

    `repair` is the last hint's too, and must succeed whatever other faults remain. `dev check`
    proves that it and `other_repair` pass, and that `wrong_repair` does not.
    """

    cause: str
    found_by: str
    hints: tuple[str, str, str]
    repair: str
    other_repair: str
    wrong_repair: str


class Fault(ABC):
    """One way to break a `system`, aimed at one `app`. `kubectl` writes commands about that app.

    No other fault may affect the apps of one that `is_exclusive`. `fields` names parts of the
    app that another fault of a different stage might also change.
    """

    stage: ClassVar[Stage]
    needs_containers: ClassVar[bool] = False
    is_exclusive: ClassVar[bool] = False
    fields: ClassVar[Sequence[str]] = ()

    def __init__(self, system: System, app: App) -> None:
        self.system, self.app, self.kubectl = system, app, Kubectl(app)

    @classmethod
    def candidates(cls, system: System) -> Iterator[Self]:
        """The fault, aimed at each thing in the system that it might break."""
        return (cls(system, app) for app in system.apps if app.kind != "DaemonSet")

    @property
    def target(self) -> str:
        """What it is aimed at, as a drill stores it."""
        return self.app.name

    def applies(self) -> bool:
        """Whether this candidate can be broken so."""
        return True

    def affects(self) -> Sequence[App]:
        """The apps that may suffer from it."""
        return [self.app]

    def touches(self) -> set[str]:
        """What it changes. Two faults that touch one thing are never combined."""
        return {f"{self.app.name}/{part}" for part in (self.stage.name, *self.fields)}

    def alert(self) -> str:
        """What users notice."""
        return self.app.complaint

    def health(self, cluster: "Snapshot") -> SystemHealth:
        """The system's goals, to choose the fault's own from."""
        return SystemHealth(cluster, self.system)

    @abstractmethod
    def inject(self, manifests: Manifests) -> None:
        """Break the system, by changing what is about to be deployed."""

    @abstractmethod
    def symptom(self, cluster: "Snapshot") -> object:
        """Whether it shows, when no earlier fault hides it."""

    @abstractmethod
    def goals(self, cluster: "Snapshot") -> Iterator[Goal]:
        """What is true once it is repaired. These are what a learner may reveal."""

    @abstractmethod
    def guide(self) -> Guide:
        """Its hints, repairs and debrief."""


class NodeFault(Fault):
    """A fault of one `node`. Its `app` is one that cannot do without that node."""

    stage = Stage.SCHEDULING

    def __init__(self, system: System, app: App, node: str) -> None:
        super().__init__(system, app)
        self.node = node

    @classmethod
    def candidates(cls, system: System) -> Iterator[Self]:
        for app in system.apps:
            if app.kind != "DaemonSet" and (app.is_on_each_node or len(app.nodes) == 1):
                yield from (cls(system, app, node) for node in app.nodes)

    @property
    def pool(self) -> Pool:
        """The node's pool."""
        return self.system.pool_of(self.node)

    @property
    def target(self) -> str:
        return f"{self.app.name}@{self.node}"

    def affects(self) -> Sequence[App]:
        return self.system.apps_on(self.node)

    def touches(self) -> set[str]:
        return {self.node, *self.fields}

    def symptom(self, cluster: "Snapshot") -> object:
        return self.app.on(cluster).unschedulable


class ReleaseFault(Fault):
    """The app runs an old release, and the new one is applied with a spec that holds it back."""

    stage = Stage.CONTROLLER
    is_exclusive = True

    @abstractmethod
    def obstacle(self) -> Obj:
        """The fields of the controller's spec that hold the release back."""

    def alert(self) -> str:
        return (
            f"Last night's release was reported as done, but `{self.app.name}` still has the bug "
            "that it fixed."
        )

    def inject(self, manifests: Manifests) -> None:
        manifests.variable(self.app, "RELEASE")["value"] = "1.0"
        manifests.after.append(self._release)

    def symptom(self, cluster: "Snapshot") -> object:
        workload = self.app.on(cluster)
        is_seen = dig(workload.obj, "status", "observedGeneration") == 2
        return is_seen and not workload.runs_with(CONTAINER, "RELEASE", self.system.site.release)

    def goals(self, cluster: "Snapshot") -> Iterator[Goal]:
        yield self.health(cluster).of(self.app).is_available()

    def _release(self, scene: Scene) -> None:
        app = self.app
        scene.wait(lambda now: app.on(now).has_ready(app.pod_count), f"the pods of {app.name}")
        released = Manifests(self.system).workload(app)
        released["spec"] |= self.obstacle()
        scene.apply(released)
