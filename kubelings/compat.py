"""Keeps courses that were written for release 0.1 working.

A course should import `kubelings.checking` alone. Older ones also import the paths below, so this
import hook serves each of their names from wherever it is now, and gives classes their old
attributes.
"""

import sys
from collections.abc import Sequence
from importlib import import_module
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from operator import attrgetter
from types import ModuleType
from typing import Any

_API = "kubelings.checking"

# Each released module, and the modules that now hold the names that it lacks. `check:ID` is the
# check of a built-in exercise, which took a helper that it alone used.
MOVED: dict[str, tuple[str, ...]] = {
    "kubelings.addons.health": (),
    "kubelings.addons.health.agents": ("kubelings.addons.readiness.agents",),
    "kubelings.addons.mirror": ("kubelings.addons.pod.programs",),
    "kubelings.checking.access": (_API,),
    "kubelings.checking.answers": (),
    "kubelings.checking.goals": ("kubelings.engine.report",),
    "kubelings.checking.gpus": (_API, "check:read-the-exporter"),
    "kubelings.checking.maintenance": (),
    "kubelings.checking.node_agents": (),
    "kubelings.checking.pod_facts": (_API,),
    "kubelings.checking.pod_needs": (_API,),
    "kubelings.checking.preferences": (
        _API,
        "kubelings.checking.scheduling",
        "check:node-affinity-terms",
        "check:topology-spread",
    ),
    "kubelings.checking.priorities": (_API, "check:zone-outage"),
    "kubelings.checking.probes": (),
    "kubelings.checking.readiness_rules": ("kubelings.checking.nodes",),
    "kubelings.checking.releases": (_API, "check:rolling-update"),
    "kubelings.checking.running": (_API, "kubelings.checking.containers"),
    "kubelings.checking.snapshot": (),
    "kubelings.checking.tainting": (_API, "check:node-goes-dark"),
    "kubelings.checking.traffic": (_API,),
    "kubelings.checking.untouched": (_API,),
    "kubelings.checking.volumes": (_API,),
    "kubelings.checking.workloads": (_API,),
    "kubelings.placement.fit": (),
    "kubelings.placement.quantity": ("kubelings.kube.quantity",),
    "kubelings.placement.selectors": ("kubelings.kube.selectors",),
    "kubelings.placement.taints": ("kubelings.kube.taints",),
    "kubelings.runner": (),
    "kubelings.runner.stage": ("kubelings.engine.scene_builder",),
    "kubelings.runner.waiting": ("kubelings.kube.waiting",),
}
# Parts of stock goals' texts, which a course's wrong answers may name.
REWORDED = {"fenced off by": "tainted because of", "fenced": "tainted", "fences": "taints"}
# A key may begin with its module's last name, where two modules used one word.
RENAMED = {
    "Account": "ServiceAccount",
    "EVERYWHERE": "ALL_NAMESPACES",
    "Memory": "InitialState",
    "Ran": "CommandResult",
    "Rules": "ReadinessRules",
    "Stage": "SceneBuilder",
    "World": "ClusterState",
    "access.Right": "Permission",
    "added_conditions": "custom_conditions_of",
    "answers.Right": "Expected",
    "client_is_there": "Pod.is_left_running",
    "comes_true": "wait_for",
    "despite_conflicts": "retry_on_conflict",
    "has_only_taints": "Node.has_only_taints",
    "is_left_alone": "Workload.is_left_alone",
    "is_scheduled_on": "Workload.is_scheduled_on",
    "keep_their_room": "are_undisturbed",
    "keeps_programs": "Workload.keeps_commands",
    "log_of": "Snapshot.log",
    "mounted_claim": "Workload.mounted_claim",
    "persistently": "retry",
    "ranks_between": "Workload.has_priority_between",
    "replica_on": "Workload.replica_on",
    "requests_bytes": "Workload.requests_memory",
    "rolling_limits": "Controller.rollout_limits",
    "runs_the_same": "has_same_commands",
    "runs_with": "Workload.runs_with",
    "selects_workers": "Workload.selects_workers",
    "status_of": "container_status_of",
    "stay_in_words": "describe_seconds_tolerated",
    "was_born_on_its_node": "has_preset_node_name",
    "whereabouts": "describe_placement",
}
# Functions that are now methods with other arguments, by module.
ADAPTED: dict[str, dict[str, Any]] = {
    "kubelings.checking.gpus": {
        "is_tracked": lambda cluster, metric: cluster.gpu_health().tracks(metric).met,
        "keeps_defaults": lambda cluster: cluster.gpu_health().keeps_defaults(),
        "override_in": lambda cluster: cluster.gpu_health().override,
        "respects_fences": lambda workload, vendor: workload.keeps_requests_and_tolerates_only(
            vendor.resource
        ),
        "safeguards_are_intact": lambda cluster: cluster.gpu_health().is_intact(),
        "tracked_metrics": lambda cluster: cluster.gpu_health().tracked,
        "tracks_defaults": lambda cluster, text, plus=(), but=(): (
            cluster.gpu_health().tracks_defaults(text, plus, but)
        ),
    },
    "kubelings.checking.maintenance": {
        "is_drained": lambda cluster, node: cluster.node(node).is_drained(),
    },
    "kubelings.checking.node_agents": {
        "agent_daemon_sets": lambda cluster: cluster.node_agents().daemonsets,
        "agents_are_healthy": lambda cluster, node: cluster.node_agents().are_healthy(node),
    },
    "kubelings.checking.pod_needs": {
        "request_of": lambda workload, resource: (
            import_module(_API).pod_requests(workload.template).get(resource, 0)
        ),
    },
    "kubelings.checking.preferences": {
        "favourite_workers": lambda cluster, workload: workload.preferred_workers(),
        "workers_open": lambda cluster, workload, pods=(): workload.eligible_workers(pods),
    },
    "kubelings.checking.readiness_rules": {
        "conditions_keep": lambda cluster: cluster.nodes_keep("conditions"),
    },
    "kubelings.checking.running": {
        "owned_by": lambda cluster, owner, kind: (
            cluster.object(
                owner["kind"], owner["metadata"]["name"], owner["metadata"].get("namespace", "")
            ).owned(kind)
            if owner
            else []
        ),
    },
    "kubelings.checking.tainting": {
        "Subject": Any,
        "custom_taints": lambda node: node.custom_taints,
    },
    "kubelings.checking.traffic": {
        "fetch": lambda cluster, client, *urls: client.fetch(*urls),
        "is_from": lambda reply, server: server.is_named_in(reply).met,
    },
    "kubelings.checking.volumes": {
        "are_available": lambda cluster, *volumes: cluster.volumes().are_available(*volumes).met,
        "is_bound": lambda cluster, claim: cluster.claim(claim).is_bound(),
        "mounts_volume": lambda cluster, workload, volume, path: workload.mounts_volume(
            volume, path
        ),
        "volume_at": lambda cluster, workload, path: (
            cluster.claim(workload.mounted_claim(path), workload.namespace).volume
        ),
        "volume_of": lambda cluster, claim, namespace=None: cluster.claim(claim, namespace).volume,
        "volumes_are_kept": lambda cluster, needed: cluster.volumes().are_kept(needed),
    },
}
# By the module that defines the class: each old attribute, and its name now.
ATTRIBUTES = {
    "kubelings.checking.gpus": {
        "GpuNode.fences": "readiness_taints",
        "GpuNode.is_fenced": "is_tainted",
    },
    "kubelings.checking.nodes": {"Node.is_cordoned": "cordoned"},
    "kubelings.checking.readiness_rules": {
        "ReadinessRules.fence": "taint",
        "ReadinessRules.hold_newcomer": "would_taint_new_node",
        "ReadinessRules.leave_open": "leave_untainted",
    },
    "kubelings.checking.services": {"Endpoint.is_handwritten": "handwritten"},
    "kubelings.checking.snapshot": {"Snapshot.world": "cluster_state"},
    "kubelings.checking.workloads": {"Workload.is_stuck": "unschedulable"},
    "kubelings.engine.scene_builder": {
        "SceneBuilder.comes_true": "wait_for",
        "SceneBuilder.memory": "initial_state",
    },
}


def _names_in(home: str) -> dict[str, Any]:
    if not home.startswith("check:"):
        return vars(import_module(home))
    from runpy import run_path

    from kubelings.course.catalogue import built_in_root

    [path] = built_in_root().glob(f"checks/*/{home.removeprefix('check:')}.py")
    return run_path(str(path))


def _find(module: str, name: str) -> object:
    if name in ADAPTED.get(module, ()):
        return ADAPTED[module][name]
    current = RENAMED.get(f"{module.rpartition('.')[2]}.{name}") or RENAMED.get(name, name)
    first, _, method = current.partition(".")
    for home in () if name.startswith("__") else (module, *MOVED.get(module, ())):
        if first in (names := _names_in(home)):
            return getattr(names[first], method) if method else names[first]
    raise AttributeError(f"module {module!r} has no attribute {name!r}")


class _ReleasedNameLoader(SourceFileLoader):
    """Runs the module's source, if it still has any, and adds the names that have left it."""

    def exec_module(self, module: ModuleType) -> None:
        if self.path:
            super().exec_module(module)
        vars(module)["__getattr__"] = lambda name: _find(self.name, name)
        for old, current in ATTRIBUTES.get(self.name, {}).items():
            owner, _, attribute = old.partition(".")
            setattr(vars(module)[owner], attribute, property(attrgetter(current)))


class _Finder:
    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name not in MOVED and name not in ATTRIBUTES:
            return None
        spec = PathFinder.find_spec(name, path)
        if not (spec and spec.origin):
            spec = ModuleSpec(name, None, is_package=True)
        spec.loader = _ReleasedNameLoader(name, spec.origin or "")
        return spec


def install() -> None:
    sys.meta_path.insert(0, _Finder())
