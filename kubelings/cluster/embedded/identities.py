"""Each simulated node's own connection, which the API server knows as `system:node:NAME`."""

from functools import cache
from pathlib import Path

from kubelings.cluster.backend import Access
from kubelings.kube.api import Api


@cache
def as_node(api: Api, node: str) -> Api:
    """The same server, with a node's certificate from the supervisor's folder."""
    return Access(api.server, Path(), identity=f"node-{node}").connect(agent="kubelet")
