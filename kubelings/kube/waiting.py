"""Waiting on conditions: by watching where possible, by asking again where not."""

import time
from collections.abc import Callable
from typing import TypeVar

from kubelings.kube.api import ApiError
from kubelings.kube.cache import WatchCache

T = TypeVar("T")

_CONFLICT_TRIES = 20


def wait_for(cache: WatchCache, condition: Callable[[], object], seconds: float) -> bool:
    """Wait for a condition. It is tried at each change, and twice a second for the unwatched."""
    deadline = time.monotonic() + seconds
    while True:
        revision = cache.revision
        if condition():
            return True
        if (left := deadline - time.monotonic()) <= 0:
            return False
        cache.wait_for_change(revision, min(left, 0.5))


def retry(request: Callable[[], T], seconds: float = 15) -> T:
    """Repeat a request until it is admitted.

    Admission works from caches, so for a moment it may not know of a new namespace, service
    account or CRD, and may still enforce a policy that has been deleted."""
    deadline, pause = time.monotonic() + seconds, 0.02
    while True:
        try:
            return request()
        except ApiError as refusal:
            is_final = refusal.code in (400, 422) and "denied request" not in refusal.cause
            if is_final or time.monotonic() > deadline:
                raise
        time.sleep(pause := min(pause * 2, 0.5))


def retry_on_conflict(read_and_write: Callable[[], T]) -> T:
    """Call a function again whenever someone else wrote between the reading and the writing."""
    for _ in range(_CONFLICT_TRIES - 1):
        try:
            return read_and_write()
        except ApiError as refusal:
            if refusal.code != 409:
                raise
    return read_and_write()
