"""A copy of some API objects, kept current by a watch that expects to be cut off."""

import threading
import time
from collections.abc import Callable, Iterator
from urllib.parse import urlencode

from kubelings.addons.client import ApiError, Client, Obj
from kubelings.addons.process import Changes, in_background

# Called with the name, the earlier object and the present one. After a list, when changes may
# have been missed, it is called for every object as though that were new.
Listener = Callable[[str, Obj | None, Obj | None], None]

SYSTEM_NAMESPACE = "kube-system"

_WATCH_SECONDS = 240
_PAGE_SIZE = 250
_FIRST_RETRY_SECONDS = 0.05
_LONGEST_RETRY_SECONDS = 1.0
_ROUTINE = (410, 429)  # Our version is too old; the server's cache is still filling.


class Mirror:
    def __init__(
        self,
        client: Client,
        collection: str,
        listener: Listener = lambda name, before, now: None,
        only: str = "",
    ) -> None:
        self._client = client
        self._collection = collection
        self._listener = listener
        self._filter = {"fieldSelector": f"metadata.name={only}"} if only else {}
        self._objects: dict[str, Obj] = {}
        self._listed = threading.Event()
        self._trouble = Changes()
        in_background(self._run)

    def wait_until_listed(self) -> None:
        self._listed.wait()

    def get(self, name: str) -> Obj | None:
        return self._objects.get(name)

    def names(self) -> list[str]:
        return sorted(self._objects.copy())

    def read_afresh(self) -> Iterator[Obj]:
        """What the server holds now, for when a moment's lag would do harm."""
        return (item for page in self._pages() for item in page["items"] or [])

    def _run(self) -> None:
        delay = _FIRST_RETRY_SECONDS
        while True:
            try:
                version = self._list()
                while True:
                    version = self._follow(version)
                    delay = _FIRST_RETRY_SECONDS
                    self._trouble.log("")
            except ApiError as error:
                if error.code == 404:  # The CustomResourceDefinition is gone, and may return.
                    self._replace({})
                if error.code not in _ROUTINE:
                    self._trouble.log(f"cannot watch {self._collection}: {error}")
                time.sleep(delay)
                delay = min(delay * 2, _LONGEST_RETRY_SECONDS)

    def _path(self, **query: str | int) -> str:
        return f"{self._collection}?{urlencode({**self._filter, **query})}"

    def _pages(self) -> Iterator[Obj]:
        onward: dict[str, str] = {}
        while True:
            page = self._client.request("GET", self._path(limit=_PAGE_SIZE, **onward))
            yield page
            if not page["metadata"].get("continue"):
                return
            onward = {"continue": page["metadata"]["continue"]}

    def _list(self) -> str:
        objects: dict[str, Obj] = {}
        for page in self._pages():
            objects |= {item["metadata"]["name"]: _slim(item) for item in page["items"] or []}
        self._replace(objects)
        self._listed.set()
        return str(page["metadata"]["resourceVersion"])

    def _replace(self, objects: dict[str, Obj]) -> None:
        before, self._objects = self._objects, objects
        for name in before.keys() - objects.keys():
            self._listener(name, before[name], None)
        for name, obj in objects.items():
            self._listener(name, None, obj)

    def _follow(self, version: str) -> str:
        path = self._path(
            watch=1, resourceVersion=version, allowWatchBookmarks=1, timeoutSeconds=_WATCH_SECONDS
        )
        began = time.monotonic()
        for event in self._client.stream(path, _WATCH_SECONDS + 10):
            obj = event["object"]
            if event["type"] == "ERROR":
                raise ApiError(obj.get("code", 0), obj.get("message", "the watch failed"))
            version = obj["metadata"]["resourceVersion"]
            if event["type"] == "BOOKMARK":
                continue
            name = obj["metadata"]["name"]
            before = self._objects.get(name)
            if event["type"] == "DELETED":
                self._objects.pop(name, None)
            else:
                self._objects[name] = _slim(obj)
            self._listener(name, before, self._objects.get(name))
        # A server that is shutting down ends each watch at once.
        time.sleep(max(0, began + 0.1 - time.monotonic()))
        return version


def follow_config_map(client: Client, name: str, on_change: Callable[[Obj | None], None]) -> None:
    """Tell of one ConfigMap in kube-system: once before returning, then at each change."""
    turn = threading.Lock()
    told = False

    def tell(_name: str, _before: Obj | None, now: Obj | None) -> None:
        nonlocal told
        with turn:
            told = True
            on_change(now)

    collection = f"/api/v1/namespaces/{SYSTEM_NAMESPACE}/configmaps"
    Mirror(client, collection, tell, only=name).wait_until_listed()
    with turn:
        if not told:
            on_change(None)


def _slim(obj: Obj) -> Obj:
    """Without the bulky fields that no add-on reads."""
    obj["metadata"].pop("managedFields", None)
    for field in ("images", "nodeInfo"):
        obj.get("status", {}).pop(field, None)
    return obj
