"""A workspace's own cluster, reached with the workspace's own credentials.

Identity is settled by TLS: each cluster has a CA of its own, and no request is sent to a server
that this CA did not sign. No kubeconfig is consulted, not even the learner's private one.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import Self

from kubelings.checking.probes import CommandResult, Probes
from kubelings.cluster.backend import NODES, Access, Backend, OnStep, Step
from kubelings.cluster.choice import open_backend
from kubelings.cluster.kubeconfig import leads_only_to, write_kubeconfig
from kubelings.cluster.reset.baseline import Baseline, capture_baseline, load_baseline
from kubelings.cluster.reset.clear import clear
from kubelings.course.workspace import Workspace
from kubelings.engine.environment import kubectl_command, learner_environment, link_programs
from kubelings.engine.processes import run_limited
from kubelings.errors import BadInput, ClusterUnreachable, EnvironmentFailed, did_you_mean
from kubelings.kube.cache import Listener, WatchCache
from kubelings.kube.objects import uid_of
from kubelings.storage import locked

_PROBE_SECONDS = 20


def _ignore(*_: object) -> None:
    return


class Cluster:
    def __init__(
        self, workspace: Workspace, backend: Backend, access: Access, listener: Listener
    ) -> None:
        self.workspace = workspace
        self.backend = backend
        self.access = access
        self.api = access.connect()
        self.cache = WatchCache(self.api, listener)
        self.probes = Probes(self.api, self._kubectl)
        self.is_pristine = False  # Made a moment ago, so there is nothing to clear.
        # Changes when the cluster is rebuilt, which voids its baseline and its scene.
        self.uid = uid_of(self.api.get("Namespace", "kube-system") or {})

    @classmethod
    def connect(cls, workspace: Workspace, listener: Listener = _ignore) -> Self:
        """Reach the cluster if it is running. Starts nothing."""
        backend = backend_of(workspace)
        if (access := backend.access()) is None:
            raise ClusterUnreachable("The cluster is not running.")
        return cls(workspace, backend, access, listener)

    @classmethod
    def up(cls, workspace: Workspace, on_step: OnStep, listener: Listener = _ignore) -> Self:
        """Create or repair whatever it takes."""
        backend = backend_of(workspace)
        waiting = Step("Waiting for another kubelings, which is starting the cluster")
        with locked(workspace.state / "cluster.lock", lambda: on_step(waiting)):
            link_programs(workspace, backend.programs(on_step))
            cluster = cls(workspace, backend, backend.up(on_step), listener)
            if not load_baseline(backend.folder, cluster.uid):
                on_step(Step("Waiting for the nodes"))
                capture_baseline(cluster.cache, backend.folder, cluster.uid)
                cluster.is_pristine = True
            cluster.repair_kubeconfig()
        return cluster

    @cached_property
    def baseline(self) -> Baseline:
        if baseline := load_baseline(self.backend.folder, self.uid):
            return baseline
        raise ClusterUnreachable("The cluster has not finished starting.")

    def clear(self) -> None:
        """Return the cluster to its baseline."""
        clear(self.cache, self.backend, self.baseline)

    def still_answers(self) -> bool:
        try:
            return uid_of(self.api.get("Namespace", "kube-system") or {}) == self.uid
        except EnvironmentFailed:
            return False

    def repair_kubeconfig(self) -> None:
        if not leads_only_to(self.workspace.kubeconfig, self.access):
            write_kubeconfig(self.workspace.kubeconfig, self.access)

    def close(self) -> None:
        self.cache.close()
        self.api.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _kubectl(self, arguments: Sequence[str]) -> CommandResult:
        # The learner may have switched the kubeconfig's user or namespace.
        own = self.backend.folder / "probe.conf"
        if not leads_only_to(own, self.access):
            write_kubeconfig(own, self.access)
        environment = learner_environment(self.workspace) | {"KUBECONFIG": str(own)}
        return run_limited(kubectl_command(self.workspace, *arguments), environment, _PROBE_SECONDS)


def backend_of(workspace: Workspace) -> Backend:
    return open_backend(workspace.settings.backend, workspace.state)


def take_down(workspace: Workspace) -> None:
    backend = backend_of(workspace)
    with locked(workspace.state / "cluster.lock"):
        backend.down()
        workspace.kubeconfig.unlink(missing_ok=True)


def require_node(name: str) -> None:
    if name not in NODES:
        raise BadInput(f'There is no node "{name}".', did_you_mean(name, NODES))
