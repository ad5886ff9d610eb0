"""Checking what kubelings itself keeps: the program cache, the workspace and its cluster."""

import os

from kubelings.cluster.backend import NODES, BackendName
from kubelings.cluster.embedded.backend import PACKAGES
from kubelings.cluster.kind.config import was_resized
from kubelings.cluster.kind.engine import Engine
from kubelings.cluster.kind.tools import InstalledTool, installed_tool
from kubelings.cluster.packages import CLIENT, KIND, Package, cache_dir, is_intact
from kubelings.cluster.preflight import FAILED, OK, SKIPPED, WARNING, PreflightResult
from kubelings.cluster.programs import subdir_for, supplied, this_platform
from kubelings.course.workspace import Workspace
from kubelings.doctor.machine import nearest_existing
from kubelings.errors import EnvironmentFailed
from kubelings.kube.objects import is_ready

PACKAGES_OF = {BackendName.KIND: (KIND, CLIENT), BackendName.EMBEDDED: PACKAGES}
_ELSEWHERE = "Set KUBELINGS_CACHE_DIR to a folder where you can write and run programs."


def check_cache(backend: BackendName) -> PreflightResult:
    cache, lacking = cache_dir(), []
    if not (existing := nearest_existing(cache)).is_dir():
        return PreflightResult(FAILED, f"{existing} is not a folder", _ELSEWHERE)
    if os.statvfs(existing).f_flag & getattr(os, "ST_NOEXEC", 0):
        return PreflightResult(FAILED, f"{existing} is mounted noexec", _ELSEWHERE)
    is_writable = os.access(existing, os.W_OK)
    for package in PACKAGES_OF[backend]:
        tool = installed_tool(package) if backend is BackendName.KIND else None
        if len(supplied(package)) == len(package.programs) or (tool and tool.is_usable):
            continue
        folder = package.folder(subdir_for(package, this_platform()))
        if is_intact(folder, read_all=True):
            continue
        if folder.exists():
            fix = f"Delete {folder}, then run `kubelings cluster up` or `kubelings bundle load`."
            return PreflightResult(FAILED, f"{package.name} is damaged", fix)
        lacking.append(package.name + (f" ({_unusable(package, tool)})" if tool else ""))
    if not is_writable:
        detail = f"{existing} cannot be written to, so no program can be fetched"
        return PreflightResult(FAILED if lacking else WARNING, detail, _ELSEWHERE)
    if not lacking:
        return PreflightResult(OK, f"no program is missing or damaged; the cache is {cache}")
    return PreflightResult(
        WARNING,
        f"not fetched yet: {', '.join(lacking)}",
        "Run `kubelings cluster up` while the network is good, or `kubelings bundle load FILE`.",
    )


def _unusable(package: Package, tool: InstalledTool) -> str:
    if not tool.version:
        return f"{tool.path} does not say its version"
    return f"{tool.path} is {tool.version}, too far from {package.version}"


def check_workspace(workspace: Workspace) -> PreflightResult:
    if not (existing := nearest_existing(workspace.state)).is_dir() or not os.access(
        existing, os.W_OK
    ):
        fix = "Check its owner and permissions, or use another folder with --workspace."
        return PreflightResult(FAILED, f"{existing} is not a folder that you can write to", fix)
    if not workspace.exists():
        return PreflightResult(OK, f"none yet; `kubelings` makes one in {workspace.root}")
    return PreflightResult(OK, f"{workspace.root}, with {len(workspace.course.by_id)} exercises")


def check_cluster(workspace: Workspace, engine: Engine | None) -> PreflightResult:
    if not workspace.exists():
        return PreflightResult(SKIPPED, "there is no workspace yet")
    from kubelings.engine.connection import Cluster, backend_of

    if not (backend := backend_of(workspace)).folder.exists():
        return PreflightResult(SKIPPED, "not started; `kubelings cluster up` starts it")
    try:
        with Cluster.connect(workspace) as cluster:
            nodes = {name: cluster.api.get("Node", name) or {} for name in NODES}
    except EnvironmentFailed as failure:
        return PreflightResult(FAILED, failure.cause, "Run `kubelings cluster up` to repair it.")
    if engine and backend.name is BackendName.KIND and was_resized(engine, backend.folder):
        detail = f"{engine.program} was resized, so the nodes have the wrong size"
        return PreflightResult(WARNING, detail, "Run `kubelings cluster up` to rebuild it.")
    for name, node in nodes.items():
        if not is_ready(node):
            fix = f"Unless the exercise wants it so, run `kubelings node start {name}`."
            return PreflightResult(WARNING, f"{name} is {'not Ready' if node else 'missing'}", fix)
    sort = "simulated" if backend.name is BackendName.EMBEDDED else "real"
    return PreflightResult(OK, f"it answers, and its {len(nodes)} {sort} nodes are Ready")
