"""Ending a learner's program early, once nobody waits for its result."""

from contextvars import ContextVar
from threading import Event

# The event that cancels the commands which this thread runs.
cancellation: ContextVar[Event | None] = ContextVar("cancellation", default=None)


class Cancelled(BaseException):
    """Not an `Exception`, so that a course's code cannot take it for the program's failure."""


def raise_if_cancelled() -> None:
    if (event := cancellation.get()) and event.is_set():
        raise Cancelled
