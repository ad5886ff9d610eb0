"""The objects that install each add-on, in the order to apply them. The same on both backends."""

import base64
from pathlib import Path
from string import Template

import yaml

from kubelings.addons import bundle, programs
from kubelings.addons.client import Obj
from kubelings.addons.gpu import faults, override
from kubelings.addons.gpu.vendors import BRAND_LABEL, Vendor
from kubelings.addons.health.agents import ACTIVE, AGENTS, NODE_LABEL
from kubelings.addons.mirror import SYSTEM_NAMESPACE

CRD = "nodereadinessrules.readiness.node.x-k8s.io"
CONTROLLER_NAMESPACE = "nrr-system"
CONTROLLER = "nrr-controller-manager"
AGENT_REPORTER = "readiness-reporter"

_Loader = getattr(yaml, "CSafeLoader", yaml.SafeLoader)


def crd() -> Obj:
    return _load("crd")[0]


def rules() -> dict[str, Obj]:
    return {rule["metadata"]["name"]: rule for rule in _load("rules")}


def controller() -> list[Obj]:
    return _finish("readiness", CONTROLLER_NAMESPACE, _load("controller"))


def agents() -> list[Obj]:
    nodes = {"label": NODE_LABEL, "value": "true"}
    objects = [_named("ServiceAccount", AGENT_REPORTER)]
    objects += _load("condition-writer", name=AGENT_REPORTER)
    for agent in AGENTS.values():
        objects.append(_named("ConfigMap", agent.config_map) | {"data": {"mode": ACTIVE}})
        objects += _load("config-reader", name=agent.name, config_map=agent.config_map)
        container = _container("agent", "agent", agent.port, AGENT=agent.name)
        objects.append(_daemon_set(agent.name, nodes, [container]))
    reporters = [
        _container(agent.name, "endpoint-reporter", **_checking(agent.condition, agent.endpoint))
        for agent in AGENTS.values()
    ]
    objects.append(_daemon_set(AGENT_REPORTER, nodes, reporters))
    return _finish("readiness", SYSTEM_NAMESPACE, objects)


def gpu(vendor: Vendor) -> list[Obj]:
    nodes = {"label": BRAND_LABEL, "value": vendor.name}
    checking = _checking(vendor.condition, vendor.endpoint)
    exporter = _container("exporter", "gpu-exporter", vendor.port, GPU_VENDOR=vendor.name)
    reporter = _container("reporter", "gpu-reporter", GPU_VENDOR=vendor.name, **checking)
    objects = [
        _named("ConfigMap", faults.CONFIG_MAP),
        *_load("config-reader", name=vendor.exporter, config_map=faults.CONFIG_MAP),
        *_load("config-reader", name=vendor.reporter, config_map=override.CONFIG_MAP),
        *_load("condition-writer", name=vendor.reporter),
        _daemon_set(vendor.exporter, nodes, [exporter]),
        _daemon_set(vendor.reporter, nodes, [reporter]),
    ]
    return _finish("gpu", SYSTEM_NAMESPACE, objects)


def _load(file: str, **values: str) -> list[Obj]:
    text = Path(__file__).with_name(f"{file}.yaml").read_text()
    return list(yaml.load_all(Template(text).substitute(values) if values else text, _Loader))


def _named(kind: str, name: str, namespace: str = SYSTEM_NAMESPACE) -> Obj:
    return {"apiVersion": "v1", "kind": kind, "metadata": {"name": name, "namespace": namespace}}


def _checking(condition: str, endpoint: str) -> dict[str, str]:
    return {"CONDITION_TYPE": condition, "CHECK_ENDPOINT": endpoint, "CHECK_INTERVAL": "1s"}


def _container(name: str, program: str, port: int = 0, /, **settings: str) -> Obj:
    node_name = {"name": "NODE_NAME", "valueFrom": {"fieldRef": {"fieldPath": "spec.nodeName"}}}
    env = [node_name, *({"name": key, "value": value} for key, value in settings.items())]
    ports = {"ports": [{"name": "http", "containerPort": port}]} if port else {}
    return {"name": name, "program": program, "env": env, **ports}


def _daemon_set(name: str, nodes: dict[str, str], containers: list[Obj]) -> Obj:
    [daemon_set] = _load("daemon-set", name=name, **nodes)
    daemon_set["spec"]["template"]["spec"]["containers"] = containers
    return daemon_set


def _finish(addon: str, namespace: str, objects: list[Obj]) -> list[Obj]:
    """Supply the code and label everything. Workloads go last, so that they find what they need."""
    code = _named("ConfigMap", f"kubelings-{addon}-code", namespace)
    code["binaryData"] = {programs.CODE_FILE: base64.b64encode(bundle.build()).decode()}
    workloads = [obj for obj in objects if obj["apiVersion"] == "apps/v1"]
    ordered = [*(obj for obj in objects if obj not in workloads), code, *workloads]
    for obj in ordered:
        obj["metadata"]["labels"] = {programs.ADDON_LABEL: addon}
    for workload in workloads:
        app = {"app": workload["metadata"]["name"]}
        workload["metadata"]["labels"] |= app
        workload["spec"]["selector"] = {"matchLabels": app}
        workload["spec"]["template"]["metadata"] = {"labels": app | {programs.ADDON_LABEL: addon}}
        _run_from(code["metadata"]["name"], workload["spec"]["template"]["spec"])
    return ordered


def _run_from(config_map: str, pod: Obj) -> None:
    """Turn each container's `program` into the image and command that run it."""
    pod["terminationGracePeriodSeconds"] = 2
    pod["volumes"] = [{"name": "code", "configMap": {"name": config_map}}]
    pod["securityContext"] = {
        "runAsNonRoot": True,
        "runAsUser": 65532,
        "seccompProfile": {"type": "RuntimeDefault"},
    }
    for container in pod["containers"]:
        container.update(
            image=programs.IMAGE,
            command=programs.command(container.pop("program")),
            volumeMounts=[{"name": "code", "mountPath": programs.CODE_FOLDER, "readOnly": True}],
            securityContext={
                "allowPrivilegeEscalation": False,
                "readOnlyRootFilesystem": True,
                "capabilities": {"drop": ["ALL"]},
            },
        )
