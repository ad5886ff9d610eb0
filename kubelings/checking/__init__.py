"""The vocabulary that the files in checks/ are written in."""

from kubelings.checking.answers import Answers
from kubelings.checking.goals import Goal, all_of, guard, listed
from kubelings.checking.nodes import Node
from kubelings.checking.scope import Scope
from kubelings.checking.snapshot import Snapshot
from kubelings.checking.workloads import Controller, Pod, Workload
from kubelings.cluster.backend import CONTROL_PLANE, NAMESPACE, NODES, WORKERS
from kubelings.kube.objects import Obj, condition_of, dig, labels_of, name_of, uid_of

__all__ = [
    "CONTROL_PLANE",
    "NAMESPACE",
    "NODES",
    "WORKERS",
    "Answers",
    "Controller",
    "Goal",
    "Node",
    "Obj",
    "Pod",
    "Scope",
    "Snapshot",
    "Workload",
    "all_of",
    "condition_of",
    "dig",
    "guard",
    "labels_of",
    "listed",
    "name_of",
    "uid_of",
]
