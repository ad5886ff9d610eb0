"""A live copy of the cluster, kept current by watches so that nothing has to poll."""

import json
import threading
from collections.abc import Callable
from contextlib import suppress

import urllib3

from kubelings.errors import ClusterUnreachable, EnvironmentFailed
from kubelings.kube.api import Api, ApiError
from kubelings.kube.objects import Obj, name_of, namespace_of
from kubelings.kube.resources import Resource

# Called on a watch's thread with the kind and the object, or None after a relist or a failure.
Listener = Callable[[str, Obj | None], None]

_WATCH_SECONDS = 240
_RETRY_SECONDS = 0.5


class Informer:
    """All objects of one kind. Disconnection and 410 Gone are expected, and end in a relist."""

    def __init__(self, api: Api, resource: Resource, listener: Listener) -> None:
        self._api = api
        self._resource = resource
        self._listener = listener
        self._objects: dict[tuple[str, str], Obj] = {}
        self._lock = threading.Lock()
        self._stopped = threading.Event()
        self._stream: urllib3.BaseHTTPResponse | None = None
        self._failure: EnvironmentFailed | None = None
        self._version = ""
        self._list()
        threading.Thread(target=self._run, name=f"watch-{resource.plural}", daemon=True).start()

    def objects(self) -> list[Obj]:
        """In name order. Raises rather than answer from a copy that is known to be stale."""
        with self._lock:
            if self._failure:
                raise ClusterUnreachable(self._failure.cause)
            return [self._objects[key] for key in sorted(self._objects)]

    def get(self, name: str, namespace: str = "") -> Obj | None:
        return self._objects.get((namespace, name))

    def stop(self) -> None:
        self._stopped.set()
        if self._stream is not None:
            with suppress(OSError, ValueError, RuntimeError):
                self._stream.shutdown()

    def _list(self) -> None:
        try:
            pages = list(self._api.pages(self._resource))
        except ApiError as refusal:
            if refusal.code != 404:
                raise
            pages = []  # Its CustomResourceDefinition is gone, and may come back.
        with self._lock:
            self._objects = {_key(item): item for page in pages for item in page["items"]}
            self._version = pages[-1]["metadata"]["resourceVersion"] if pages else ""
            self._failure = None

    def _run(self) -> None:
        while not self._stopped.is_set():
            if self._version:
                with suppress(EnvironmentFailed, urllib3.exceptions.HTTPError, OSError, ValueError):
                    self._follow()
            if self._stopped.wait(0.05 if self._version else _RETRY_SECONDS):
                return
            before = (self._version, self._failure is None)
            try:
                self._list()
            except EnvironmentFailed as failure:
                with self._lock:
                    self._failure, self._version = failure, ""
            if (self._version, self._failure is None) != before:
                self._listener(self._resource.kind, None)

    def _follow(self) -> None:
        self._stream = stream = self._api.open(
            "GET",
            self._resource.path(),
            query={"watch": 1, "resourceVersion": self._version, "timeoutSeconds": _WATCH_SECONDS},
            stream_seconds=_WATCH_SECONDS + 10,
        )
        try:
            if self._stopped.is_set():
                return
            unfinished = b""
            for chunk in stream.stream():
                *lines, unfinished = (unfinished + chunk).split(b"\n")
                for event in map(json.loads, lines):
                    if event["type"] == "ERROR":
                        return
                    self._record(event["type"], event["object"])
        finally:
            stream.close()

    def _record(self, change: str, obj: Obj) -> None:
        with self._lock:
            if change == "DELETED":
                self._objects.pop(_key(obj), None)
            else:
                self._objects[_key(obj)] = obj
        self._listener(self._resource.kind, obj)


class WatchCache:
    """Starts watching a kind the first time that someone asks for it."""

    def __init__(self, api: Api, listener: Listener = lambda kind, obj: None) -> None:
        self.api = api
        self._listener = listener
        self._informers: dict[str, Informer] = {}
        self._starting = threading.Lock()
        self._changed = threading.Condition()
        self.revision = 0

    def informer(self, kind: str) -> Informer:
        with self._starting:
            if kind not in self._informers:
                self._informers[kind] = Informer(self.api, self.api.resource(kind), self._notify)
            return self._informers[kind]

    def objects(self, kind: str) -> list[Obj]:
        """Shared with other readers: copy before changing one."""
        return self.informer(kind).objects()

    def wait_for_change(self, since: int, timeout: float) -> bool:
        """Whether `revision` moved on from `since` in time."""
        with self._changed:
            return self._changed.wait_for(lambda: self.revision != since, timeout)

    def close(self) -> None:
        """Stop every watch. Asking for a kind again starts from a fresh list."""
        with self._starting:
            for informer in self._informers.values():
                informer.stop()
            self._informers.clear()

    def _notify(self, kind: str, obj: Obj | None) -> None:
        with self._changed:
            self.revision += 1
            self._changed.notify_all()
        self._listener(kind, obj)


def _key(obj: Obj) -> tuple[str, str]:
    return namespace_of(obj), name_of(obj)
