import pytest

from tests.placement.bare_plane import bare_plane


@pytest.fixture(scope="package")
def running_plane(tmp_path_factory):
    with bare_plane(tmp_path_factory.mktemp("plane")) as plane:
        yield plane


@pytest.fixture
def plane(running_plane):
    """A control plane with no node, pod or volume in it."""
    running_plane.clear()
    return running_plane
