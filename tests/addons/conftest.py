"""Add-ons take seconds to start, so a module's tests share them, and clear them away after."""

from contextlib import contextmanager

import pytest

from tests.addons.rule_lab import HandStartedController, Lab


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


@pytest.fixture(scope="module")
def controller(bare, tmp_path_factory):
    controller = HandStartedController(
        bare.api, bare.access.ca, tmp_path_factory.mktemp("controller")
    )
    controller.start()
    yield controller
    controller.stop()


@pytest.fixture
def lab(bare, controller):
    lab = Lab(bare.api)
    yield lab
    lab.clear()
