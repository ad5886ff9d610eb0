"""Where the class server listens, and the address to tell the room."""

import ipaddress
import socket

import psutil

from kubelings.errors import BadInput, EnvironmentFailed

_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "podman", "cni", "tun", "utun", "tap", "wg")


def listen(host: str, port: int) -> socket.socket:
    try:
        found = socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)
    except (socket.gaierror, UnicodeError):
        raise BadInput(
            f'"{host}" is not an address.', "Use --host 0.0.0.0 to open the class to the room."
        ) from None
    family, kind, protocol, _, address = min(found)  # IPv4 if there is a choice.
    # With the protocol named, asyncio turns Nagle's delay off on each connection.
    listener = socket.socket(family, kind, protocol)
    try:
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind(address)
        listener.listen(1024)
    except OSError as error:
        listener.close()
        raise EnvironmentFailed(
            f"Cannot listen on {host}, port {port}: {error.strerror}.",
            "Choose another --port, or a --host that is this machine's.",
        ) from None
    return listener


def is_private_to_machine(listener: socket.socket) -> bool:
    return ipaddress.ip_address(listener.getsockname()[0]).is_loopback


def addresses(listener: socket.socket, host: str) -> list[str]:
    """List its addresses as HOST:PORT, the likeliest first."""
    bound, port = listener.getsockname()[:2]
    hosts = _own_hosts(listener.family) if ipaddress.ip_address(bound).is_unspecified else [host]
    return [f"[{each}]:{port}" if ":" in each else f"{each}:{port}" for each in hosts]


def _own_hosts(family: socket.AddressFamily) -> list[str]:
    states = psutil.net_if_stats()
    found = sorted(
        (name.startswith(_VIRTUAL), name, each.address)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == family and name in states and states[name].isup
        if not ((ip := ipaddress.ip_address(each.address)).is_loopback or ip.is_link_local)
    )
    return [address for *_, address in found] or ["localhost"]
