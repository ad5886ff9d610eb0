"""An import-linter contract for check files.

Its own contracts cannot see them, since it skips a folder with a name like `01_basics`.
"""

import ast
from pathlib import Path

from importlinter import Contract, ContractCheck, fields, output

from kubelings import checking


def forbidden_imports(source):
    """The line and name of whatever is imported from kubelings, but not from the check API."""
    allowed = {"kubelings.checking", *(f"kubelings.checking.{name}" for name in checking.__all__)}
    for node in ast.walk(ast.parse(source)):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            for name in (prefix + alias.name for alias in node.names):
                if name.partition(".")[0] == "kubelings" and name not in allowed:
                    yield node.lineno, name


class CheckApiContract(Contract):
    files = fields.ListField(subfield=fields.StringField())

    def check(self, graph, verbose):
        problems = []
        for pattern in self.files:
            paths = sorted(Path().glob(pattern))
            problems += [] if paths else [f"{pattern} matches no file"]
            for path in paths:
                found = forbidden_imports(path.read_bytes())
                problems += [f"{path}:{line} imports {name}" for line, name in found]
        return ContractCheck(kept=not problems, metadata={"problems": problems})

    def render_broken_contract(self, check):
        for problem in check.metadata["problems"]:
            output.print_error(problem)
