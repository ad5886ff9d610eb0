"""What kubelings itself keeps: the program cache, the workspace and its cluster."""

import os
import shutil

from kubelings.cluster.backend import NODES, BackendName
from kubelings.cluster.embedded.backend import PACKAGES
from kubelings.cluster.programs import (
    CLIENT,
    KIND,
    cache_dir,
    is_intact,
    subdir_for,
    supplied,
    this_platform,
)
from kubelings.course.workspace import Workspace
from kubelings.doctor.findings import Finding, Status
from kubelings.doctor.machine import nearest_existing
from kubelings.errors import EnvironmentFailed
from kubelings.kube.objects import is_ready

_ELSEWHERE = "Set KUBELINGS_CACHE_DIR to a folder of your own."


def check_cache(backend: BackendName) -> Finding:
    cache, lacking = cache_dir(), []
    if not (existing := nearest_existing(cache)).is_dir():
        return Finding(Status.FAILED, f"{existing} is not a folder", _ELSEWHERE)
    if os.statvfs(existing).f_flag & getattr(os, "ST_NOEXEC", 0):
        return Finding(Status.FAILED, f"{existing} is mounted noexec", _ELSEWHERE)
    for package in (KIND, CLIENT) if backend is BackendName.KIND else PACKAGES:
        folder = package.folder(subdir_for(package, this_platform()))
        if len(supplied(package)) == len(package.programs) or is_intact(folder, read_all=True):
            continue
        if folder.exists():
            fix = f"Delete {folder}, then run `kubelings cluster up` or `kubelings bundle load`."
            return Finding(Status.FAILED, f"{package.name} is damaged", fix)
        if backend is BackendName.EMBEDDED or not shutil.which(package.programs[0]):
            lacking.append(package.name)
    if not lacking:
        return Finding(Status.OK, f"no program is missing or damaged; the cache is {cache}")
    if not os.access(existing, os.W_OK):
        return Finding(Status.FAILED, f"{existing} cannot be written to", _ELSEWHERE)
    return Finding(
        Status.WARNING,
        f"not fetched yet: {', '.join(lacking)}",
        "Run `kubelings cluster up` while the network is good, or `kubelings bundle load FILE`.",
    )


def check_workspace(workspace: Workspace) -> Finding:
    if not (existing := nearest_existing(workspace.state)).is_dir() or not os.access(
        existing, os.W_OK
    ):
        fix = "Check its owner and permissions, or use another folder with --workspace."
        return Finding(Status.FAILED, f"{existing} is not a folder that you can write to", fix)
    if not workspace.exists():
        return Finding(Status.OK, f"none yet; `kubelings` makes one in {workspace.root}")
    return Finding(Status.OK, f"{workspace.root}, with {len(workspace.course.by_id)} exercises")


def check_cluster(workspace: Workspace) -> Finding:
    if not workspace.exists():
        return Finding(Status.SKIPPED, "there is no workspace yet")
    from kubelings.engine.connection import Cluster, backend_of

    if not (backend := backend_of(workspace)).folder.exists():
        return Finding(Status.SKIPPED, "not started; `kubelings cluster up` starts it")
    try:
        with Cluster.connect(workspace) as cluster:
            nodes = {name: cluster.api.get("Node", name) or {} for name in NODES}
    except EnvironmentFailed as failure:
        return Finding(Status.FAILED, failure.cause, "Run `kubelings cluster up` to repair it.")
    for name, node in nodes.items():
        if not is_ready(node):
            fix = f"Unless the exercise wants it so, run `kubelings node start {name}`."
            return Finding(Status.WARNING, f"{name} is {'not Ready' if node else 'missing'}", fix)
    sort = "simulated" if backend.name is BackendName.EMBEDDED else "real"
    return Finding(Status.OK, f"it answers, and its {len(nodes)} {sort} nodes are Ready")
