"""A live copy of the cluster, kept current by watches so that nothing has to poll."""

import threading
from collections.abc import Callable, Generator
from contextlib import suppress

import urllib3

from kubelings.errors import ClusterUnreachable
from kubelings.kube.api import Api
from kubelings.kube.informer import Informer
from kubelings.kube.objects import Obj
from kubelings.kube.resources import Resource

# Called on a watch's thread with the kind and the object, or None after a relist or a failure.
Listener = Callable[[str, Obj | None], None]


class ApiInformerClient:
    """Lets one informer use an `Api`, and lets another thread cut its stream."""

    def __init__(self, api: Api) -> None:
        self._api = api
        self._response: urllib3.BaseHTTPResponse | None = None
        self._is_closed = False

    def get(self, path: str) -> Obj:
        return self._api.request("GET", path)

    def stream(self, path: str, timeout: float) -> Generator[bytes, None, None]:
        self._response = response = self._api.open("GET", path, stream_seconds=timeout)
        try:
            if not self._is_closed:
                yield from response.stream()
        finally:
            response.close()

    def stale_error(self, cause: str) -> Exception:
        return ClusterUnreachable(cause)

    def close(self) -> None:
        self._is_closed = True
        if self._response is not None:
            with suppress(OSError, ValueError, RuntimeError):  # It has ended already.
                self._response.shutdown()


class WatchCache:
    """Starts watching a kind the first time that someone asks for it."""

    def __init__(self, api: Api, listener: Listener = lambda kind, obj: None) -> None:
        self.api = api
        self._listener = listener
        self._informers: dict[str, Informer] = {}
        self._clients: list[ApiInformerClient] = []
        self._starting = threading.Lock()
        self._changed = threading.Condition()
        self.revision = 0

    def informer(self, kind: str) -> Informer:
        with self._starting:
            if kind not in self._informers:
                self._informers[kind] = self._start(self.api.resource(kind))
            return self._informers[kind]

    def objects(self, kind: str) -> list[Obj]:
        """Return every object of a kind. They are shared, so copy one before changing it."""
        return self.informer(kind).objects()

    def wait_for_change(self, since: int, timeout: float) -> bool:
        """Wait for `revision` to move on from `since`, and say whether it did in time."""
        with self._changed:
            return self._changed.wait_for(lambda: self.revision != since, timeout)

    def close(self) -> None:
        """Stop every watch. Asking for a kind again starts from a fresh list."""
        with self._starting:
            for informer in self._informers.values():
                informer.stop()
            while self._clients:
                self._clients.pop().close()
            self._informers.clear()

    def _start(self, resource: Resource) -> Informer:
        client, kind = ApiInformerClient(self.api), resource.kind

        def with_kind(obj: Obj) -> Obj:
            obj.update(apiVersion=resource.api_version, kind=kind)  # A list's items lack both.
            return obj

        informer = Informer(
            client,
            resource.path(),
            on_event=lambda before, after: self._notify(kind, after or before),
            on_list=lambda objects: self._notify(kind, None),
            on_failure=lambda: self._notify(kind, None),
            transform=with_kind,
        ).start(list_first=True)
        self._clients.append(client)
        return informer

    def _notify(self, kind: str, obj: Obj | None) -> None:
        with self._changed:
            self.revision += 1
            self._changed.notify_all()
        self._listener(kind, obj)
