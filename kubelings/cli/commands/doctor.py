"""`doctor`."""

import typer

from kubelings.cli.common import AsJson, locate_workspace
from kubelings.ui.plain.output import print_json, show


def register(app: typer.Typer) -> None:
    app.command()(doctor)


def doctor(ctx: typer.Context, as_json: AsJson = False) -> None:
    """Check this machine, say how to fix what is wrong, and print what a bug report needs."""
    from kubelings.cluster.preflight import FAILED
    from kubelings.doctor.bug_report import bug_report
    from kubelings.doctor.examination import Examination

    examination, checks = Examination(lambda: locate_workspace(ctx)), []
    for name, result in examination.results():
        checks.append({"name": name, **vars(result)})
        if not as_json:
            fix = [f"fix: {result.fix}"] if result.fix else []
            _print_row(f"{result.status:8} {name:9}", [result.detail, *fix])
    is_healthy = all(check["status"] is not FAILED for check in checks)
    report = bug_report(examination)
    if as_json:
        print_json({"healthy": is_healthy, "checks": checks, "report": report})
    else:
        show("\nFor a bug report, copy all of this output.")
        for name, value in report.items():
            _print_row(f"{name:9}", [value] if isinstance(value, str) else value or ["none"])
    raise typer.Exit(0 if is_healthy else 1)


def _print_row(label: str, texts: list[str]) -> None:
    for line in "\n".join(texts).splitlines():
        show(f"{label} {line}")
        label = " " * len(label)
