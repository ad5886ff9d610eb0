import json
import random
import subprocess
import sys
import zipfile

import pytest

from kubelings.cluster.embedded.backend import PACKAGES
from kubelings.cluster.packages import SERVER, is_intact
from kubelings.cluster.programs import subdir_for, this_platform
from kubelings.errors import BadInput, EnvironmentFailed
from kubelings.offline import loading, wheels
from kubelings.offline.packing import Packer
from tests.harness import Learner, quietly
from tests.offline.kits import files_in, small_kit

PYTHON = f"{sys.version_info.major}.{sys.version_info.minor}"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("KUBELINGS_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setenv("PATH", str(tmp_path / "no-engine"))
    return tmp_path / "cache"


@pytest.fixture
def kit(tmp_path):
    return small_kit(tmp_path / "kit.zip")


def load(file):
    return loading.load(file, quietly, quietly)


def folder_of(package):
    return package.folder(subdir_for(package, this_platform()))


def rewrite(file, name, change):
    with zipfile.ZipFile(file) as archive:
        members = {each: archive.read(each) for each in archive.namelist()}
    with zipfile.ZipFile(file, "w") as archive:
        for each, content in members.items():
            archive.writestr(each, change(content) if each == name else content)


def wheel(path, *requirements):
    with zipfile.ZipFile(path, "w") as archive:
        lines = "".join(f"Requires-Dist: {each}\n" for each in requirements)
        name = path.name.partition("-")[0]
        metadata = f"Metadata-Version: 2.1\nName: {name}\nVersion: 1\n{lines}"
        archive.writestr(f"{name}-1.dist-info/METADATA", metadata)
        archive.writestr(f"{name}-1.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    return path


def test_loading_fills_the_cache_and_loading_again_mends_it(kit):
    assert load(kit) == ["embedded"]
    (folder_of(SERVER) / "kube-scheduler").write_text("damaged")
    load(kit)
    assert all(is_intact(folder_of(package), read_all=True) for package in PACKAGES)


def test_a_kit_cut_short_anywhere_installs_nothing(tmp_path, cache):
    kit = small_kit(tmp_path / "kit.zip", {"wheels/a.whl": wheel(tmp_path / "a.whl")})
    whole = kit.read_bytes()
    for length in [*range(0, len(whole), 97), len(whole) - 1]:
        kit.write_bytes(whole[:length])
        with pytest.raises(BadInput, match="cut short"):
            load(kit)
    assert not cache.exists()


def test_a_flipped_bit_is_refused_or_harmless(kit, cache, monkeypatch):
    whole, chance, refused = kit.read_bytes(), random.Random(7), 0
    program = kit.with_name("program").read_bytes()
    for trial in range(80):
        monkeypatch.setenv("KUBELINGS_CACHE_DIR", str(own := cache / str(trial)))
        changed = bytearray(whole)
        changed[chance.randrange(len(whole))] ^= 1 << chance.randrange(8)
        kit.write_bytes(changed)
        try:
            load(kit)
        except BadInput:
            refused += 1
            assert files_in(own) == []
        else:
            loaded = [folder_of(each) / name for each in PACKAGES for name in each.programs]
            assert {path.read_bytes() for path in loaded} == {program}
    assert refused > 40


def test_a_wrong_checksum_on_the_last_program_leaves_out_the_first_too(kit, cache, tmp_path):
    rewrite(kit, "programs/etcd/etcdctl", lambda content: content + b"more")
    result = Learner(tmp_path).run("bundle", "load", kit, expect=2)
    assert "etcdctl has the wrong checksum" in result.stderr
    assert files_in(cache) == []


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"platform": "osx-64"}, f"is for osx-64, and this machine is {this_platform()}"),
        ({"packages": {"etcd": "1.0"}}, "not for this one"),
        ({"packages": ["etcd"]}, "not a kit"),
        ({"version": 2}, "newer kubelings"),
    ],
)
def test_a_kit_that_is_not_for_us_is_refused(kit, cache, fields, complaint):
    rewrite(kit, "kit.json", lambda content: json.dumps(json.loads(content) | fields))
    with pytest.raises(BadInput, match=complaint):
        load(kit)
    assert not cache.exists()


def test_a_kit_cannot_choose_where_files_go(tmp_path, cache):
    (stray := tmp_path / "stray").write_text("stray")
    load(small_kit(tmp_path / "kit.zip", {"../../escaped": stray}))
    assert not list(tmp_path.rglob("escaped"))
    assert len(files_in(cache)) == sum(len(each.programs) + 1 for each in PACKAGES)


def test_with_no_engine_only_a_kit_for_both_backends_is_of_use(tmp_path, cache):
    fields = {"images": ["busybox:1.37"]}
    with pytest.raises(EnvironmentFailed, match="neither Docker nor Podman"):
        load(small_kit(tmp_path / "kind.zip", backends=["kind"], **fields))
    assert not cache.exists()
    both = small_kit(tmp_path / "both.zip", backends=["embedded", "kind"], **fields)
    assert load(both) == ["embedded"]


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"platform": "osx-64", "pythons": [PYTHON]}, "is for osx-64"),
        ({"pythons": ["3.99"]}, "Run the kit with 3.99"),
    ],
)
def test_the_installer_refuses_another_platform_or_python(tmp_path, fields, complaint):
    command = [sys.executable, "-S", small_kit(tmp_path / "kit.zip", **fields), tmp_path / "new"]
    result = subprocess.run(command, capture_output=True, text=True)
    assert (result.returncode, complaint in result.stderr) == (2, True)
    assert not (tmp_path / "new").exists()


def test_an_installation_that_fails_puts_the_former_one_back(tmp_path):
    names = ("pip-1-py3-none-any.whl", "kubelings_cli-1-py3-none-any.whl")
    useless = {f"wheels/{name}": wheel(tmp_path / name) for name in names}
    kit, home = small_kit(tmp_path / "kit.zip", useless, pythons=[PYTHON]), tmp_path / "a" / "home"
    home.mkdir(parents=True)
    (home / "essay.txt").touch()
    command = [sys.executable, "-S", kit, home]
    assert "holds other files" in subprocess.run(command, capture_output=True, text=True).stderr
    (home / "installed-from-kit").touch()
    assert subprocess.run(command, capture_output=True).returncode == 3
    assert files_in(home.parent) == ["home/essay.txt", "home/installed-from-kit"]


def test_requirements_are_judged_for_the_target_and_not_for_this_machine(tmp_path):
    needs = ['mac>=2; sys_platform == "darwin"', 'old; python_version < "3.13"', "Had_It"]
    found = [
        wheel(tmp_path / "a-1-py3-none-any.whl", *needs, 'optional; extra == "dev"'),
        wheel(tmp_path / "had_it-1-py3-none-any.whl"),
    ]
    assert wheels.lacking_for(found, "osx-arm64", "3.13") == {"mac>=2"}
    assert wheels.lacking_for(found, "linux-64", "3.12") == {"old"}
    found.append(wheel(tmp_path / "mac-1-py3-none-any.whl"))  # Outside that platform's bound.
    assert wheels.lacking_for(found, "osx-arm64", "3.13") == {"mac>=2"}


def test_a_kit_leaves_out_what_only_the_packing_machine_needs(tmp_path, monkeypatch):
    (index := tmp_path / "index").mkdir()
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(index))
    pip = wheel(index / "pip-1-py3-none-any.whl")
    own = wheel(tmp_path / "a-1-py3-none-any.whl", 'backport; python_version < "3.99"')
    found = wheels.download_dependencies(own, "osx-64", "3.99", tmp_path / "wheels")
    assert [each.name for each in found] == [own.name, pip.name]


@pytest.mark.parametrize(
    ("platform", "name", "backend", "python", "complaint"),
    [
        ("windows", "kit.zip", "auto", "3.12", "Choose from: linux-64"),
        ("linux-64", "no/kit.zip", "auto", "3.12", "cannot be written"),
        ("linux-64", "kit.zip", "embeded", "3.12", "Did you mean embedded"),
        ("linux-64", "kit.zip", "auto", "3.9", "from 3.11 on"),
        ("osx-64", "kit.zip", "embedded", "3.12", "no embedded cluster"),
    ],
)
def test_bad_options_are_refused_before_any_work(
    tmp_path, platform, name, backend, python, complaint
):
    with pytest.raises(BadInput, match=complaint):
        Packer(platform, quietly, quietly).create(tmp_path / name, backend, [python])
    assert not list(tmp_path.iterdir())
