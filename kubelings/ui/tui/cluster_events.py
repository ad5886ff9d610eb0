"""The cluster's recent events, cut down to those that a learner would want to read."""

import heapq
from contextlib import suppress
from datetime import datetime

from kubelings.kube.objects import Obj, dig, namespace_of
from kubelings.ui.tui.cluster_view import EventView
from kubelings.ui.tui.cluster_view_builder import SYSTEM_NAMESPACES, in_plain_words

_MAX_EVENTS = 30
_MAX_MESSAGE_LENGTH = 400
_ROUTINE_REASONS = {
    *("Pulling", "Pulled", "Created"),
    *("Starting", "RegisteredNode", "NodeAllocatableEnforced"),
    *("NodeHasSufficientMemory", "NodeHasNoDiskPressure", "NodeHasSufficientPID"),
}


def recent_events(events: list[Obj]) -> tuple[EventView, ...]:
    """Pick the events to show, the newest first."""
    return tuple(
        map(_event_view, heapq.nlargest(_MAX_EVENTS, filter(_is_notable, events), key=_order))
    )


def _is_notable(event: Obj) -> bool:
    return (
        namespace_of(event) not in SYSTEM_NAMESPACES and event.get("reason") not in _ROUTINE_REASONS
    )


def _order(event: Obj) -> tuple[int, str]:
    """Order by etcd's revision, since times are only to the second."""
    revision = str(dig(event, "metadata", "resourceVersion", default=""))
    return len(revision), revision


def _event_view(event: Obj) -> EventView:
    reason, message = event.get("reason", ""), event.get("message", "")
    if reason == "FailedScheduling":
        message = in_plain_words(message)
    involved = event.get("involvedObject", {})
    return EventView(
        _local_time(event),
        event.get("type") == "Warning",
        reason,
        f"{involved.get('kind', '').lower()}/{involved.get('name', '')}",
        " ".join(message[:_MAX_MESSAGE_LENGTH].split()),
    )


def _local_time(event: Obj) -> str:
    stamp = (
        dig(event, "series", "lastObservedTime")
        or event.get("lastTimestamp")
        or event.get("eventTime")
        or dig(event, "metadata", "creationTimestamp", default="")
    )
    with suppress(ValueError, OverflowError):
        return datetime.fromisoformat(stamp).astimezone().strftime("%H:%M:%S")
    return "--:--:--"
