"""The Makefile's installer sends uv wherever pip's settings point."""

import os
import subprocess
import sys
import tomllib
import zipfile
from pathlib import Path

import pytest
from packaging.requirements import Requirement

from scripts import install
from tests.servers import serving_folder


@pytest.fixture
def pip_settings(tmp_path, monkeypatch):
    """What the real pip makes of a pip.conf, on top of this machine's own."""

    def read(text):
        (tmp_path / "pip.conf").write_text(text)
        monkeypatch.setenv("PIP_CONFIG_FILE", str(tmp_path / "pip.conf"))
        listing = subprocess.check_output(
            [sys.executable, "-m", "pip", "config", "list"], text=True
        )
        return install.install_settings(listing)

    for name in [name for name in os.environ if name.startswith(("PIP_", "UV_"))]:
        monkeypatch.delenv(name)
    return read


def test_pips_settings_keep_their_precedence(pip_settings, monkeypatch):
    monkeypatch.setenv("PIP_INDEX_URL", "http://127.0.0.1/from-env")
    settings = pip_settings(
        "[global]\nindex-url = http://127.0.0.1/from-file\ncert = /global.pem\n"
        "proxy = http://127.0.0.1:3128\ntrusted-host =\n  a\n  b\nfind-links = /absent\n"
        "[install]\ncert = /install.pem\n"
    )
    variables = install.uv_environment(settings)
    assert variables["UV_DEFAULT_INDEX"] == "http://127.0.0.1/from-env"
    assert variables["SSL_CERT_FILE"] == "/install.pem"
    assert variables["HTTPS_PROXY"] == "http://127.0.0.1:3128"
    assert variables["UV_INSECURE_HOST"] == "a b" and "UV_FIND_LINKS" not in variables


def test_uv_installs_from_the_mirror_in_pip_conf(pip_settings, tmp_path):
    if not (uv := Path(sys.executable).with_name("uv")).exists():
        pytest.skip("this environment was not installed with uv")
    (project := tmp_path / "mirror/mirrored").mkdir(parents=True)
    with zipfile.ZipFile(project / "mirrored-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("mirrored.py", "")
        info = "mirrored-1.dist-info"
        wheel.writestr(f"{info}/METADATA", "Metadata-Version: 2.1\nName: mirrored\nVersion: 1\n")
        wheel.writestr(f"{info}/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\n")
        wheel.writestr(f"{info}/RECORD", "")
    with serving_folder(project.parent) as url:
        settings = pip_settings(f"[install]\nindex-url = {url}\nextra-index-url = {url}\n")
        env = install.uv_environment(settings) | {"UV_CACHE_DIR": str(tmp_path / "cache")}
        assert env["UV_DEFAULT_INDEX"] == url
        command = [uv, "pip", "install", "-p", sys.executable, "--target", tmp_path, "mirrored"]
        subprocess.run(command, env=env, check=True)
    assert (tmp_path / "mirrored.py").exists()


def test_a_setting_that_limits_what_is_installed_is_left_to_pip(monkeypatch):
    monkeypatch.setattr(install, "succeeds", pytest.fail)
    assert not install.install_with_uv([], {"no-index": "true"}, [])


def test_only_an_intel_mac_is_held_to_an_older_cryptography():
    project = tomllib.loads((Path(__file__).parent.parent / "pyproject.toml").read_text())

    def allows_49(machine):
        target = {"sys_platform": "darwin", "platform_machine": machine}
        return all(
            "49.0" in each.specifier
            for each in map(Requirement, project["project"]["dependencies"])
            if each.name == "cryptography" and (not each.marker or each.marker.evaluate(target))
        )

    assert allows_49("arm64") and not allows_49("x86_64")
