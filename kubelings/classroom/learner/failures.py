"""Logging what goes wrong with a class, which must never stop the lesson."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from kubelings.errors import KubelingsError


def describe(error: Exception) -> str:
    """Say what failed and why. No error of the client's quotes a request, or its token."""
    cause = error.cause if isinstance(error, KubelingsError) else str(error)
    return f"{cause} ({error.__cause__})" if error.__cause__ else cause


@contextmanager
def logging_failure(consequence: str) -> Iterator[None]:
    try:
        yield
    except (KubelingsError, OSError) as error:
        logging.getLogger(__name__).warning("%s: %s", consequence, describe(error))
