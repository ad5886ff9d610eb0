"""Whatever the checks of the first release import can still be imported."""

import ast
import subprocess
from importlib import import_module
from pathlib import Path

from tests.harness import lacking

RELEASE = "1af4dba"


def test_every_import_of_a_released_check_works():
    search = ["git", "grep", "-h", "", RELEASE, "--", "checks"]
    found = subprocess.run(search, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    if found.returncode:
        lacking(f"this copy has no commit {RELEASE}")
    imports = {
        (node.module, alias.name)
        for node in ast.walk(ast.parse(found.stdout))
        if isinstance(node, ast.ImportFrom) and node.module.startswith("kubelings")
        for alias in node.names
    }
    assert len(imports) > 100
    for module, name in sorted(imports):
        assert hasattr(__import__(module, fromlist=[name]), name), f"{module}.{name}"
    assert not hasattr(import_module("kubelings.runner.stage"), "never_released")
