"""How add-ons that run as local processes reach each other."""

import json
import socket
from contextlib import ExitStack

import pytest

from kubelings.addons.pod.network import NoResponse, fetch
from kubelings.addons.pod.programs import LOCAL_PORTS


@pytest.fixture
def listener(monkeypatch):
    """Stands for port 9400, and accepts no one."""
    with socket.create_server(("127.0.0.1", 0), backlog=1) as server:
        monkeypatch.setenv(LOCAL_PORTS, json.dumps({9400: server.getsockname()[1]}))
        yield server


def test_a_local_port_that_drops_connections_counts_as_refusing_them(listener):
    """A full backlog drops a SYN, as macOS does for a port that is bound but not listening."""
    with ExitStack() as waiting:
        with pytest.raises(TimeoutError):
            for _ in range(10):
                waiting.enter_context(socket.create_connection(listener.getsockname(), 0.1))
        with pytest.raises(NoResponse, match="Connection refused"):
            fetch("http://127.0.0.1:9400/metrics")


def test_a_local_port_that_connects_and_hangs_is_reported_as_slow(listener):
    with pytest.raises(NoResponse, match=r"no answer in 0\.3 s"):
        fetch("http://127.0.0.1:9400/metrics", timeout=0.3)
