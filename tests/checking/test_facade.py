"""The facade is documented, and the course keeps to it."""

import re

import pytest

from kubelings.course.catalogue import Course
from tests.checking import reference
from tests.import_contract import forbidden_imports


def test_the_reference_page_is_current():
    is_current = reference.PAGE.read_text("utf-8") == reference.render()
    assert is_current, "run `python -m tests.checking.reference`"


@pytest.mark.parametrize(
    "line",
    [
        "import kubelings.errors",
        "from kubelings import engine",
        "from kubelings.checking import gpus",
        "from kubelings.checking.goals import Goal",
        "def late():\n    from kubelings.kube.objects import dig",
    ],
)
def test_the_import_contract_refuses_all_but_the_facade(line):
    source = f"import json\nfrom kubelings.checking import Goal\n{line}"
    assert len(list(forbidden_imports(source))) == 1


def test_no_check_has_a_fixed_namespace_or_a_goal_with_no_text():
    pattern = re.compile(r'\bNAMESPACE\b|"kubelings"|(Goal|\.goal|all_of)\(\s*""')
    checks = {each.id: each.check_file.read_text() for each in Course().exercises()}
    assert len(checks) > 100
    assert [name for name, source in checks.items() if pattern.search(source)] == []
