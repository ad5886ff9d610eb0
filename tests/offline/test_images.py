"""The kind half, against a real engine, with a tiny image that the test makes and removes."""

import secrets
import tarfile

import pytest

from kubelings.cluster.kind.engine import find_engine
from kubelings.cluster.programs import this_platform
from kubelings.errors import EnvironmentFailed
from kubelings.offline import images, loading
from kubelings.offline.kit import IMAGES
from tests.harness import lacking, quietly
from tests.offline.kits import files_in, small_kit

pytestmark = pytest.mark.kind


@pytest.fixture
def saved(tmp_path, monkeypatch):
    """The engine, an image that it no longer has, and that image's archive."""
    if not (engine := find_engine()):
        lacking("neither Docker nor Podman answers")
    monkeypatch.setenv("KUBELINGS_CACHE_DIR", str(tmp_path / "cache"))
    name = f"localhost/kubelings-test:{secrets.token_hex(4)}"
    with tarfile.open(tmp_path / "layer.tar", "w") as layer:
        layer.add(__file__, "file")
    engine.run("import", tmp_path / "layer.tar", name)
    try:
        images.export(engine, [name], this_platform(), tmp_path / IMAGES, quietly)
        engine.run("rmi", name)
        yield engine, name, {IMAGES: tmp_path / IMAGES}
    finally:
        engine.succeeds("rmi", name)


def test_images_travel_in_the_kit(saved, tmp_path):
    engine, name, archive = saved
    kit = small_kit(tmp_path / "kit.zip", archive, backends=["kind"], images=[name])
    assert loading.load(kit, quietly, quietly) == ["kind"]
    assert engine.succeeds("image", "inspect", name)


def test_if_one_image_does_not_arrive_nothing_stays(saved, tmp_path):
    engine, name, archive = saved
    kit = small_kit(tmp_path / "kit.zip", archive, backends=["kind"], images=[name, f"{name}-not"])
    with pytest.raises(EnvironmentFailed, match="did not take"):
        loading.load(kit, quietly, quietly)
    assert not engine.succeeds("image", "inspect", name)
    assert files_in(tmp_path / "cache") == []
