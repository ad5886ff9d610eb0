"""The add-ons and PyYAML as one zip that a bare Python runs, so there is no image to publish."""

import io
import zipfile
from functools import cache
from pathlib import Path

import yaml

_SHARED_MODEL = ("__init__", "informer", "objects", "quantity", "selectors", "taints")
_MAIN = "from kubelings.addons.__main__ import main\n\nmain()\n"


@cache
def build() -> bytes:
    """The same code always gives the same bytes, so installing again changes nothing."""
    files = {"__main__.py": _MAIN.encode(), "kubelings/__init__.py": b""}
    packages = {"kubelings/addons": Path(__file__).parent, "yaml": Path(yaml.__file__).parent}
    for name, folder in packages.items():
        for source in sorted(folder.rglob("*.py")):
            files[f"{name}/{source.relative_to(folder).as_posix()}"] = source.read_bytes()
    for module in _SHARED_MODEL:
        source = Path(__file__).parents[1] / "kube" / f"{module}.py"
        files[f"kubelings/kube/{module}.py"] = source.read_bytes()
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w") as writer:
        for name, content in files.items():
            writer.writestr(zipfile.ZipInfo(name), content, zipfile.ZIP_DEFLATED)
    return archive.getvalue()
