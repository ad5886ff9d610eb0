"""Addresses of simulated nodes and pods. They are only reported; nothing ever dials them."""

from ipaddress import IPv4Network

from kubelings.cluster.backend import NODES

KUBELET_PORT = 10250


def node_address(node: str) -> str:
    """From a range that is reserved for documentation."""
    return f"192.0.2.{10 + NODES.index(node)}"


def pod_range(node: str) -> IPv4Network:
    return IPv4Network(f"10.244.{NODES.index(node)}.0/24")
