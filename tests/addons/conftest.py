"""Add-ons take seconds to start, so a module's tests share them, and clear them away after."""

from contextlib import contextmanager

import pytest


@contextmanager
def visiting(host, tmp_path_factory):
    with host.guest(tmp_path_factory.mktemp("addons")) as guest:
        guest.cleared()
        yield guest
        guest.cleared()


@pytest.fixture(scope="module")
def visitor(shared_embedded, tmp_path_factory):
    with visiting(shared_embedded, tmp_path_factory) as guest:
        yield guest


@pytest.fixture(scope="module")
def bare(visitor):
    return visitor.cluster


@pytest.fixture(scope="module", params=["embedded", pytest.param("kind", marks=pytest.mark.kind)])
def either_visitor(request, tmp_path_factory):
    with visiting(request.getfixturevalue(f"shared_{request.param}"), tmp_path_factory) as guest:
        yield guest
