"""The watch loop on a thread of its own, and the messages that it posts to the screen."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from textual.message import Message

from kubelings.course.exercise import Exercise
from kubelings.errors import EnvironmentFailed
from kubelings.kube.objects import Obj
from kubelings.modes import events
from kubelings.modes.events import Changed, Command, Event, Input
from kubelings.modes.loop import WatchLoop
from kubelings.modes.practice import Practice
from kubelings.ui.tui.picture import Happening, Picture

if TYPE_CHECKING:
    from kubelings.checking.snapshot import Snapshot
    from kubelings.classroom.learner.link import ClassLink
    from kubelings.placement.explanation import Explanation

_log = logging.getLogger(__name__)


@dataclass
class Heard(Message):
    event: Event


@dataclass
class Seen(Message):
    picture: Picture
    happenings: tuple[Happening, ...]


@dataclass
class Explained(Message):
    pod: tuple[str, str]
    explanation: "Explanation | None"  # None if the pod is gone.


class Feed:
    def __init__(
        self,
        mode: Practice,
        exercise: Exercise,
        link: "ClassLink | None" = None,
    ) -> None:
        self._loop = WatchLoop(mode, exercise, self._emit)
        self.link = link
        self._post: Callable[[Message], object] = lambda message: None
        self._thread: threading.Thread | None = None
        self._asked_about: tuple[str, str] | None = None
        self._seen: Seen | None = None
        self._explained: Explained | None = None

    def connect(self, post: Callable[[Message], object]) -> None:
        self._post = post

    def start(self) -> None:
        self._thread = threading.Thread(target=self._loop.run, name="watch", daemon=True)
        self._thread.start()

    def send(self, received: Input) -> None:
        self._loop.send(self.link.steer(received) if self.link else received)

    def explain(self, pod: tuple[str, str] | None) -> None:
        """Keep explaining the pod with this namespace and name. None stops."""
        self._asked_about, self._explained = pod, None
        if pod:
            self.send(Changed.CLUSTER)

    def stop(self, patience: float) -> None:
        """The loop may be deep in something slow, and is then left to end with the process."""
        self._loop.send(Command.QUIT)
        if self._thread:
            self._thread.join(patience)

    def _emit(self, event: Event) -> None:
        if self.link:
            self.link.listen(event)
        if isinstance(event, events.Observed):
            try:
                self._look(event.snapshot)
            except Exception as error:  # The judge reports a lost cluster.
                is_bug = not isinstance(error, EnvironmentFailed)
                _log.warning("the map could not be drawn: %s", error, exc_info=is_bug)
            return
        if isinstance(event, events.SceneReady):
            self._seen = None
        self._post(Heard(event))

    def _look(self, snapshot: "Snapshot") -> None:
        # These load much of the runner, which the first frame must not wait for.
        from kubelings.ui.tui.happenings import recent
        from kubelings.ui.tui.sketching import sketch

        picture = sketch(snapshot.all("Node"), snapshot.all("Pod", ""))
        seen = Seen(picture, recent(snapshot.all("Event", "")))
        if seen != self._seen:
            self._seen = seen
            self._post(seen)
        if asked := self._asked_about:
            namespace, name = asked
            pod = snapshot.get("Pod", name, namespace)
            explained = Explained(asked, _explain(pod, snapshot) if pod else None)
            if explained != self._explained:
                self._explained = explained
                self._post(explained)


def _explain(pod: Obj, snapshot: "Snapshot") -> "Explanation":
    from kubelings.kube.taints import taints_of
    from kubelings.placement.explanation import explain_pod
    from kubelings.placement.readiness import is_readiness_taint

    world = snapshot.cluster_state()
    if any(is_readiness_taint(taint) for node in world.nodes for taint in taints_of(node)):
        world = replace(world, readiness_rules=snapshot.all("NodeReadinessRule"))
    return explain_pod(pod, world)
