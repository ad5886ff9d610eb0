"""Waiting for an API server to be ready."""

import time
from collections.abc import Callable

from kubelings.cluster.backend import Access
from kubelings.errors import EnvironmentFailed


def becomes_ready(
    access: Access, seconds: float, is_worth_waiting: Callable[[], bool] = lambda: True
) -> bool:
    """There is nothing to watch before the server is up, so this one thing is polled."""
    deadline = time.monotonic() + seconds
    api = access.connect()
    try:
        while True:
            try:
                api.open("GET", "/readyz", stream_seconds=3).drain_conn()
                return True
            except EnvironmentFailed:
                if time.monotonic() > deadline or not is_worth_waiting():
                    return False
                time.sleep(0.1)
    finally:
        api.close()
