"""An informer on a real API server, whose first watch is spoilt on its way."""

import logging
import threading
from contextlib import contextmanager

import pytest

from kubelings.engine.scene_builder import SceneBuilder
from kubelings.errors import ClusterUnreachable
from kubelings.kube import informer as informer_module
from kubelings.kube.cache import ApiInformerClient
from kubelings.kube.informer import Informer
from kubelings.kube.objects import name_of
from tests.harness import eventually
from tests.objects import widget, widget_definition

PATH = "/api/v1/namespaces/kubelings/configmaps"


class SpoiltClient(ApiInformerClient):
    """Its first stream is `first(open_stream, path)`. After that it lists only while `may_list`."""

    def __init__(self, api, first):
        super().__init__(api)
        self.first, self.may_list, self.lists = first, True, 0

    def get(self, path):
        if self.lists and not self.may_list:
            raise RuntimeError("no list yet")
        self.lists += 1
        return super().get(path)

    def stream(self, path, timeout):
        real, first, self.first = super().stream, self.first, None
        yield from first(lambda url: real(url, timeout), path) if first else real(path, timeout)


@contextmanager
def running(client, path=PATH, **listeners):
    informer = Informer(client, path, **listeners).start(list_first=True)
    try:
        yield informer
    finally:
        informer.stop()
        client.close()


def add(api, name):
    metadata = {"name": name, "namespace": "kubelings"}
    api.create({"apiVersion": "v1", "kind": "ConfigMap", "metadata": metadata})


def sending(data):
    return lambda open_stream, path: [data]


def stalling(open_stream, path):
    """The server is never told to end this watch, and has nothing to say on it."""
    quiet = "fieldSelector=metadata.name%3Dnone&watch=1"
    return open_stream(f"{PATH}?{quiet}")


SPOILT = {
    "not-json": sending(b"<html>\n"),
    "not-an-event": sending(b"[1]\n"),
    "unknown-type": sending(b'{"type": "MOVED", "object": {}}\n'),
    "no-object": sending(b'{"type": "ADDED", "object": null}\n'),
    "no-name": sending(b'{"type": "ADDED", "object": {"metadata": {}}}\n'),
    "half-a-line": sending(b'{"type": "ADD'),
    "ends-at-once": sending(b""),
    "stalls": stalling,
}


def test_after_any_bad_stream_reads_raise_until_a_relist(cluster, monkeypatch, caplog):
    monkeypatch.setattr(informer_module, "WATCH_SECONDS", 1)
    for name, first in SPOILT.items():
        caplog.clear()
        client, failed = SpoiltClient(cluster.api, first), threading.Event()
        client.may_list = False
        with running(client, on_failure=failed.set) as informer:
            assert failed.wait(30), name
            add(cluster.api, name)
            for read in (informer.objects, lambda: informer.get("any")):
                with pytest.raises(ClusterUnreachable):
                    read()
            assert f"Listing {PATH} again" in caplog.text
            relisted = client.lists + 1
            client.may_list = True
            eventually(lambda: client.lists >= relisted and not informer._stale_cause)  # noqa: B023
            assert informer.get(name, "kubelings")


@pytest.mark.parametrize("error", [KeyError("oops"), SystemExit(1)])
def test_a_listener_that_raises_does_not_end_the_watch(cluster, caplog, error):
    heard, relisted = [], threading.Event()

    def listener(before, after):
        heard.append(name_of(after))
        if heard == ["first"]:
            raise error

    client = ApiInformerClient(cluster.api)
    with running(client, on_event=listener, on_list=lambda _: relisted.set()) as informer:
        add(cluster.api, "first")
        assert relisted.wait(30)
        add(cluster.api, "second")
        eventually(lambda: "second" in heard)
        assert informer.get("second", "kubelings")
    assert repr(error) in caplog.text


def test_a_watch_that_times_out_resumes_with_no_relist(cluster, monkeypatch, caplog):
    monkeypatch.setattr(informer_module, "WATCH_SECONDS", 2)
    caplog.set_level(logging.DEBUG, informer_module.__name__)
    with running(ApiInformerClient(cluster.api)) as informer:
        eventually(lambda: f"{PATH} timed out; resuming" in caplog.text)
        add(cluster.api, "later")
        eventually(lambda: informer.get("later", "kubelings"))


def test_a_watch_that_is_answered_with_410_lists_again(cluster, caplog):
    caplog.set_level(logging.INFO, informer_module.__name__)
    builder = SceneBuilder(cluster)
    builder.apply(widget_definition())
    builder.apply(widget("before"))
    path = cluster.api.resource("Widget").path()
    too_old = f"{path}?watch=1&resourceVersion=1"  # From before the kind existed.
    client = SpoiltClient(cluster.api, lambda open_stream, _: open_stream(too_old))
    with running(client, path) as informer:
        eventually(lambda: client.lists == 2)
        builder.apply(widget("after"))
        eventually(lambda: "after" in map(name_of, informer.objects()))
    assert "too old" in caplog.text
