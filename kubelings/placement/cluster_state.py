"""The objects that a scheduling decision depends on, and one pod's view of them."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from enum import Enum

from kubelings.kube.objects import Obj, dig, name_of, namespace_of, node_of
from kubelings.placement.resources import neighbours


class Hidden(Enum):
    """What the user may not list, and what that costs. Unseen is not the same as absent."""

    NODES = "nodes", "there is no node table"
    OTHER_PODS = (
        "pods in other namespaces",
        "nodes may have less room and fewer ports than shown, and affinity with them is unchecked",
    )
    OWN_PODS = "pods in this namespace", "pod affinity and topology spread are unchecked"
    NAMESPACES = "namespaces", "affinity terms with a namespaceSelector are unchecked"
    CLAIMS = "persistentvolumeclaims", "the pod's volumes are unchecked"
    VOLUMES = "persistentvolumes", "which nodes can reach the pod's volumes is unchecked"
    STORAGE_CLASSES = "storageclasses", "claims that are not yet bound are unchecked"
    READINESS_RULES = "nodereadinessrules", "the rule behind a readiness taint cannot be named"

    def __init__(self, what: str, consequence: str) -> None:
        self.what = what
        self.consequence = consequence


@dataclass(frozen=True)
class ClusterState:
    nodes: Sequence[Obj]
    pods: Sequence[Obj]
    namespaces: Sequence[Obj] = ()
    claims: Sequence[Obj] = ()
    volumes: Sequence[Obj] = ()
    storage_classes: Sequence[Obj] = ()
    readiness_rules: Sequence[Obj] = ()
    hidden: frozenset[Hidden] = frozenset()


class FilterContext:
    """The cluster as it bears on one pod: every other live pod, by the node that it is on."""

    def __init__(self, pod: Obj, cluster: ClusterState) -> None:
        self.pod = pod
        self.cluster = cluster
        self.namespace = namespace_or_default(pod)
        self.others = neighbours(pod, cluster.pods)
        self._by_node: dict[str, list[Obj]] = defaultdict(list)
        for other in self.others:
            self._by_node[node_of(other)].append(other)

    def pods_on(self, node: Obj) -> Sequence[Obj]:
        return self._by_node.get(name_of(node), ())

    def placed(self) -> Iterator[tuple[Obj, Obj]]:
        """Yield each other pod with its node."""
        return ((other, node) for node in self.cluster.nodes for other in self.pods_on(node))


def raw_labels(obj: Obj) -> Mapping[str, str]:
    """Return the labels with no copy, since every pod in the cluster is read this way."""
    labels: Mapping[str, str] = dig(obj, "metadata", "labels", default={})
    return labels


def namespace_or_default(obj: Obj) -> str:
    """Return the namespace, or `default` for a template, which names none."""
    return namespace_of(obj) or "default"


def full_name(obj: Obj) -> str:
    return f"{namespace_or_default(obj)}/{name_of(obj)}"
