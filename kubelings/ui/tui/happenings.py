"""The cluster's recent events, cut down to those that a learner would want to read."""

import heapq
from contextlib import suppress
from datetime import datetime

from kubelings.kube.objects import Obj, dig, namespace_of
from kubelings.ui.tui.picture import Happening
from kubelings.ui.tui.sketching import SYSTEM_NAMESPACES, in_plain_words

_MOST = 30
_LONGEST_MESSAGE = 400
_ROUTINE = {
    *("Pulling", "Pulled", "Created"),
    *("Starting", "RegisteredNode", "NodeAllocatableEnforced"),
    *("NodeHasSufficientMemory", "NodeHasNoDiskPressure", "NodeHasSufficientPID"),
}


def recent(events: list[Obj]) -> tuple[Happening, ...]:
    """The newest first."""
    return tuple(map(_happening, heapq.nlargest(_MOST, filter(_matters, events), key=_order)))


def _matters(event: Obj) -> bool:
    return namespace_of(event) not in SYSTEM_NAMESPACES and event.get("reason") not in _ROUTINE


def _order(event: Obj) -> tuple[int, str]:
    """Times are to the second, and etcd's revision tells apart what happened within one."""
    revision = str(dig(event, "metadata", "resourceVersion", default=""))
    return len(revision), revision


def _happening(event: Obj) -> Happening:
    reason, message = event.get("reason", ""), event.get("message", "")
    if reason == "FailedScheduling":
        message = in_plain_words(message)
    about = event.get("involvedObject", {})
    return Happening(
        _clock(event),
        event.get("type") == "Warning",
        reason,
        f"{about.get('kind', '').lower()}/{about.get('name', '')}",
        " ".join(message[:_LONGEST_MESSAGE].split()),
    )


def _clock(event: Obj) -> str:
    stamp = (
        dig(event, "series", "lastObservedTime")
        or event.get("lastTimestamp")
        or event.get("eventTime")
        or dig(event, "metadata", "creationTimestamp", default="")
    )
    with suppress(ValueError, OverflowError):
        return datetime.fromisoformat(stamp).astimezone().strftime("%H:%M:%S")
    return "--:--:--"
