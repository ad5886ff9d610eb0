"""Objects made from the readiness add-on's templates: rules, permissions and DaemonSets."""

from collections.abc import Collection, Iterable
from pathlib import Path
from string import Template

import yaml

from kubelings.addons.pod.programs import SYSTEM_NAMESPACE
from kubelings.addons.readiness.agents import ACTIVE, AGENT_REPORTER, AGENTS, NODE_LABEL
from kubelings.kube.objects import Obj, name_of

_FOLDER = Path(__file__).parents[1] / "manifests"
_GPU_TAINTS = ("nvidia.com/gpu", "amd.com/gpu")
_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def load(template: str, **values: str) -> list[Obj]:
    text = (_FOLDER / f"{template}.yaml").read_text("utf-8")
    return list(yaml.load_all(Template(text).substitute(values), _Loader))


def rules() -> dict[str, Obj]:
    return {name_of(rule): rule for rule in load("rules")}


def agents() -> list[Obj]:
    """Make both agents and their reporter, with the DaemonSets last."""
    objects = [system_object("ServiceAccount", AGENT_REPORTER)]
    objects += load("condition-writer", name=AGENT_REPORTER)
    containers = {}
    for agent in AGENTS.values():
        objects.append(system_object("ConfigMap", agent.config_map) | {"data": {"mode": ACTIVE}})
        objects += load("config-reader", name=agent.name, config_map=agent.config_map)
        containers[agent.name] = [container("agent", "agent", agent.port, AGENT=agent.name)]
    containers[AGENT_REPORTER] = [
        container(each.name, "endpoint-reporter", **reporter_env(each.condition, each.endpoint))
        for each in AGENTS.values()
    ]
    return objects + [daemon_set(name, NODE_LABEL, "true", its) for name, its in containers.items()]


def system_object(kind: str, name: str) -> Obj:
    metadata = {"name": name, "namespace": SYSTEM_NAMESPACE}
    return {"apiVersion": "v1", "kind": kind, "metadata": metadata}


def reporter_env(condition: str, endpoint: str) -> dict[str, str]:
    return {"CONDITION_TYPE": condition, "CHECK_ENDPOINT": endpoint, "CHECK_INTERVAL": "1s"}


def container(name: str, program: str, port: int = 0, /, **settings: str) -> Obj:
    node_name = {"name": "NODE_NAME", "valueFrom": {"fieldRef": {"fieldPath": "spec.nodeName"}}}
    env = [node_name, *({"name": key, "value": value} for key, value in settings.items())]
    ports = {"ports": [{"name": "http", "containerPort": port}]} if port else {}
    return {"name": name, "program": program, "env": env, **ports}


def daemon_set(name: str, node_label: str, value: str, containers: list[Obj]) -> Obj:
    [obj] = load("daemon-set", name=name, label=node_label, value=value)
    obj["spec"]["template"]["spec"]["containers"] = containers
    return obj


def narrow_tolerations(objects: Iterable[Obj], daemon_sets: Collection[str]) -> None:
    """Make the named DaemonSets tolerate only the GPU vendors' taints."""
    for obj in objects:
        if obj["kind"] == "DaemonSet" and name_of(obj) in daemon_sets:
            obj["spec"]["template"]["spec"]["tolerations"] = [
                {"key": key, "effect": "NoSchedule", "operator": "Exists"} for key in _GPU_TAINTS
            ]
