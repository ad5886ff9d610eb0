"""Reading the learner's history from the API server's audit log.

A position in the log is a line's offset and checksum. Each read begins with that line again, which
shows whether the file is still the same one, with no clock or inode to trust.
"""

import io
import logging
import threading
import time
import uuid
import zlib
from collections import deque
from contextlib import suppress

import msgspec

from kubelings.checking.history import Action, History
from kubelings.cluster.audit import LOG_FILE, MARK_PATH, AuditLog
from kubelings.engine.audit_events import action_of, is_only_event
from kubelings.errors import EnvironmentFailed
from kubelings.kube.api import Api, ApiError

_log = logging.getLogger(__name__)

Mark = dict[str, int]

_TAIL_BYTES = 256 * 1024
_MAX_KEPT_BYTES = 2 * 1024**2  # Of events, which take several times that as objects.
_MAX_WAIT_SECONDS = 1


class HistoryReader:
    """Follows one cluster's audit log. Safe to share between threads."""

    def __init__(self, api: Api, log: AuditLog) -> None:
        self._api = api
        self._log = log
        self._lock = threading.Lock()
        self._follower: _Follower | None = None

    def mark(self) -> Mark | None:
        """Write a line to the log and return its position; None if the cluster keeps no log."""
        token = uuid.uuid4().hex
        try:
            with suppress(ApiError):  # The path is not served.
                self._api.open("POST", f"{MARK_PATH}?{token}")
            offset, tail = self._log.read(LOG_FILE, -_TAIL_BYTES)
        except (EnvironmentFailed, OSError) as error:
            _log.warning("the audit log cannot be read: %s", error)
            return None
        for line in io.BytesIO(tail):
            if token.encode() in line:
                return _position(offset, line)
            offset += len(line)
        _log.warning("the cluster writes no audit log, so this scene has no history")
        return None

    def since(self, mark: Mark | None) -> History:
        """What the learner has done since a mark. Only new lines are read."""
        try:
            position = msgspec.convert(mark, Mark)
        except msgspec.ValidationError:
            return History()
        with self._lock:
            if not self._follower or self._follower.mark != position:
                self._follower = _Follower(self._log, position)
            return self._follower.history()


class _Follower:
    """The actions since one mark, and how far the log has been read."""

    def __init__(self, log: AuditLog, mark: Mark) -> None:
        self.mark = self._position = mark
        self._log = log
        self._kept: deque[tuple[Action, int]] = deque()
        self._kept_bytes = 0
        self._in_flight: dict[str, float] = {}  # Audit IDs, and until when each is waited for.
        self._has_gap = self._is_lost = False
        self._ends_whole = True  # Not so while a line is being written.
        self._problem = ""

    def history(self) -> History:
        is_current = self._catch_up()
        # A watch, or even the client, may hear of a write before its outcome is logged.
        deadline = time.monotonic() + _MAX_WAIT_SECONDS
        while time.monotonic() < min(deadline, max(self._in_flight.values(), default=0)):
            time.sleep(0.01)
            is_current = self._catch_up()
        actions = sorted((action for action, _ in self._kept), key=lambda action: action.at)
        return History(
            tuple(action for action in actions if action.code < 400),
            tuple(action for action in actions if action.code >= 400),
            is_complete=is_current and not self._has_gap and not self._in_flight,
        )

    def _catch_up(self) -> bool:
        """Take in the new lines, and say whether that reached the log's end."""
        if self._is_lost:
            return False
        try:
            if self._resume(LOG_FILE):
                return self._ends_whole
            rotated = self._log.rotated()
            for index, name in enumerate(rotated):
                if self._resume(name):
                    for later in [*rotated[index + 1 :], LOG_FILE]:
                        self._has_gap |= not self._ends_whole
                        self._take(0, io.BytesIO(self._log.read(later, 0)[1]))
                    # If it rotated again meanwhile, a file was passed over.
                    self._has_gap |= self._log.rotated()[-1:] != rotated[-1:]
                    return self._ends_whole
            self._is_lost = True
            self._report("its place in the audit log is gone")
        except (EnvironmentFailed, OSError, ValueError) as error:
            self._report(f"the audit log cannot be read: {error}")
        return False

    def _resume(self, name: str) -> bool:
        """Read on in this file, if it holds the last line read."""
        offset, data = self._log.read(name, self._position.get("offset", 0))
        lines = io.BytesIO(data)
        if not (first := lines.readline()) or _position(offset, first) != self._position:
            return False
        self._take(offset + len(first), lines)
        return True

    def _take(self, offset: int, lines: io.BytesIO) -> None:
        self._ends_whole = True
        for line in lines:
            if not line.endswith(b"\n"):
                self._ends_whole = False
                return
            try:
                self._take_event(line)
            except (msgspec.DecodeError, ValueError, LookupError, TypeError, AttributeError):
                self._has_gap = True
                self._report("a line of the audit log is garbled")
            self._position = _position(offset, line)
            offset += len(line)

    def _take_event(self, line: bytes) -> None:
        event = msgspec.json.decode(line)
        if event["requestURI"].startswith(MARK_PATH):
            return
        if event["stage"] != "RequestReceived":
            if self._in_flight.pop(event["auditID"], None) is None:
                return  # It arrived before the mark, or was never authenticated.
        elif not is_only_event(event):
            self._in_flight[event["auditID"]] = time.monotonic() + _MAX_WAIT_SECONDS
            return
        if action := action_of(event):
            self._kept.append((action, len(line)))
            self._kept_bytes += len(line)
        while self._kept_bytes > _MAX_KEPT_BYTES:
            self._kept_bytes -= self._kept.popleft()[1]
            self._has_gap = True
            self._report("there are too many actions, so the oldest are dropped")

    def _report(self, problem: str) -> None:
        if problem != self._problem:
            _log.warning("the history is incomplete: %s", problem)
        self._problem = problem


def _position(offset: int, line: bytes) -> Mark:
    return {"offset": offset, "checksum": zlib.crc32(line)}
