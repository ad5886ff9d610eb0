"""Writes docs/check-api.md from the docstrings: `python -m tests.checking.reference`."""

import ast
import inspect
from pathlib import Path

from kubelings import checking

PAGE = Path(__file__).parents[2] / "docs" / "check-api.md"
INTRODUCTION = """\
# The check API

All that a check may import, from `kubelings.checking`. [Authoring](authoring.md#the-check) shows
how it is used. `python -m tests.checking.reference` generates this page from the docstrings.
"""
FIRST = ("Snapshot", "Goal", "Clause", "Scene", "Program", "ApiObject", "Node", "Workload", "Pod")


def definition_of(thing):
    source = inspect.getsource(thing)
    return ast.parse(source).body[0]


def row(function):
    decorators = [ast.unparse(each) for each in function.decorator_list]
    function.args.args = [each for each in function.args.args if each.arg not in ("self", "cls")]
    for argument in (*function.args.args, *function.args.kwonlyargs, function.args.vararg):
        if argument:
            argument.annotation = None
    is_property = any(each.endswith("property") for each in decorators)
    call = function.name + ("" if is_property else f"({ast.unparse(function.args)})")
    gives = ast.unparse(function.returns).replace("'", "")
    text = " ".join((ast.get_docstring(function) or "").split())
    cells = (f"`{call}`", "" if gives == "None" else f"`{gives}`", text)
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |"


def table(functions):
    rows = [row(each) for each in functions]
    return "\n".join(["| Name | Gives | Meaning |", "|---|---|---|", *rows]) if rows else ""


def section(cls):
    """Members of a base that is not exported are listed here; those of one that is, under it."""
    ours = [each for each in cls.__mro__ if each.__module__.startswith("kubelings.")]
    base = next((each for each in ours[1:] if each.__name__ in checking.__all__), None)
    own = ours[: ours.index(base)] if base else ours
    members = {
        node.name: node
        for each in reversed(own)
        for node in definition_of(each).body
        if isinstance(node, ast.FunctionDef) and node.name[0] != "_"
        if ast.get_docstring(node) or not hasattr(base, node.name)
    }
    definition = definition_of(cls)
    fields = [node.target.id for node in definition.body if isinstance(node, ast.AnnAssign)]
    parts = [
        f"## `{cls.__name__}`",
        ast.get_docstring(definition),
        base and f"It also has all of [`{base.__name__}`](#{base.__name__.lower()}).",
        fields and f"Fields: {', '.join(f'`{each}`' for each in fields)}.",
        table(members.values()),
    ]
    return "\n\n".join(filter(None, parts))


def render():
    names = [*FIRST, *sorted(set(checking.__all__) - set(FIRST))]
    exported = {name: getattr(checking, name) for name in names}
    values = {n: v for n, v in exported.items() if n.isupper() or n == "Obj"}
    others = [value for name, value in exported.items() if name not in values]
    constants = "\n".join(f"| `{name}` | `{value!r}` |" for name, value in values.items())
    parts = [
        INTRODUCTION.rstrip(),
        *(section(each) for each in others if inspect.isclass(each)),
        "## Functions",
        table(definition_of(each) for each in others if not inspect.isclass(each)),
        "## Constants",
        "Use `cluster.namespace` rather than `NAMESPACE`, which is only the default scope's.",
        f"| Name | Value |\n|---|---|\n{constants}",
    ]
    return "\n\n".join(parts) + "\n"


if __name__ == "__main__":
    PAGE.write_text(render(), "utf-8")
