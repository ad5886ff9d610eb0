"""The objects that a scheduling decision depends on, and one pod's view of them."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from kubelings.kube.objects import Obj, dig, name_of, namespace_of
from kubelings.placement.resources import neighbours


@dataclass(frozen=True)
class World:
    nodes: Sequence[Obj]
    pods: Sequence[Obj]
    namespaces: Sequence[Obj] = ()
    claims: Sequence[Obj] = ()
    volumes: Sequence[Obj] = ()
    storage_classes: Sequence[Obj] = ()


class Survey:
    """The world as it bears on one pod: every other live pod, by the node that it is on."""

    def __init__(self, pod: Obj, world: World) -> None:
        self.pod = pod
        self.world = world
        self.namespace = home_of(pod)
        self.others = neighbours(pod, world.pods)
        self._by_node: dict[str, list[Obj]] = defaultdict(list)
        for other in self.others:
            self._by_node[node_name_of(other)].append(other)

    def pods_on(self, node: Obj) -> Sequence[Obj]:
        return self._by_node.get(name_of(node), ())

    def placed(self) -> Iterator[tuple[Obj, Obj]]:
        """Each other pod with its node."""
        return ((other, node) for node in self.world.nodes for other in self.pods_on(node))


def node_name_of(pod: Obj) -> str:
    return str(dig(pod, "spec", "nodeName", default=""))


def home_of(obj: Obj) -> str:
    """A template names no namespace; callers who know better fill it in."""
    return namespace_of(obj) or "default"


def full_name(obj: Obj) -> str:
    return f"{home_of(obj)}/{name_of(obj)}"
