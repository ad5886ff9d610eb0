"""A kit carries the workspace's added courses."""

import json
import shutil
import zipfile

import pytest

from kubelings.authoring.scaffold import scaffold
from kubelings.course.catalogue import Course
from kubelings.course.exercise import files_under
from kubelings.errors import BadInput
from kubelings.offline import courses, loading
from kubelings.offline.packing import images_for
from tests.harness import quietly
from tests.offline.kits import small_kit

ADDON = "{version: 1, description: A proxy, images: [example.com/proxy:1]}"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KUBELINGS_CACHE_DIR", str(tmp_path / "cache"))


def test_a_course_arrives_whole_and_without_the_rest_of_its_folder(tmp_path):
    scaffold(root := tmp_path / "meshes", "sidecars", None)
    shutil.rmtree(root / "schemas")
    expected = {name: path.read_bytes() for name, path in files_under(root).items()}
    (root / ".env").write_text("private")
    packed = {courses.course_member("meshes"): courses.pack(Course(root), tmp_path / "packed")}
    kit, said = small_kit(tmp_path / "kit.zip", packed, courses=["meshes"]), []
    for _ in range(2):
        loading.load(kit, quietly, said.append)
    folder = courses.loaded_folder("meshes")
    assert any(line.endswith(f"kubelings course add {folder}") for line in said)
    assert {name: path.read_bytes() for name, path in files_under(folder).items()} == expected


def test_a_kit_for_kind_has_the_images_of_a_course_and_of_its_add_ons(tmp_path):
    scaffold(tmp_path, "sidecars", None)
    (tmp_path / "course.yaml").write_text("{version: 1, name: a, images: [redis, busybox:1.37]}")
    (addon := tmp_path / "addons/proxy").mkdir(parents=True)
    (addon / "addon.yaml").write_text(ADDON)
    more = ["docker.io/library/redis:latest", "example.com/proxy:1"]
    assert sorted(images_for([Course(tmp_path)])) == sorted([*images_for([]), *more])


@pytest.mark.parametrize("name", ["..", "../programs", "", "not-a-zip"])
def test_a_course_that_is_no_folder_is_refused(tmp_path, name):
    kit = small_kit(
        tmp_path / "kit.zip", {courses.course_member(name): tmp_path / "program"}, courses=[name]
    )
    with pytest.raises(BadInput, match="damaged"):
        loading.load(kit, quietly, quietly)
    assert not (tmp_path / "cache/courses").exists()


def test_a_kit_from_before_courses_still_loads(tmp_path):
    kit = small_kit(tmp_path / "kit.zip")
    with zipfile.ZipFile(kit) as new, zipfile.ZipFile(tmp_path / "old.zip", "w") as old:
        manifest = json.loads(new.read("kit.json"))
        del manifest["courses"]
        for name in new.namelist():
            old.writestr(name, json.dumps(manifest) if name == "kit.json" else new.read(name))
    assert loading.load(tmp_path / "old.zip", quietly, quietly) == ["embedded"]
