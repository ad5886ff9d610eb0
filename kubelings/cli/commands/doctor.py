"""`doctor`."""

import typer

from kubelings.cli.common import AsJson, locate_workspace
from kubelings.ui.plain.output import print_json


def register(app: typer.Typer) -> None:
    app.command()(doctor)


def doctor(ctx: typer.Context, as_json: AsJson = False) -> None:
    """Check this machine, and say how to fix what is wrong."""
    from kubelings.doctor.examination import examine
    from kubelings.doctor.findings import Status

    checks = []
    for name, finding in examine(locate_workspace(ctx)):
        checks.append({"name": name, **vars(finding)})
        if not as_json:
            fix = f"\n{'':19}fix: {finding.fix}" if finding.fix else ""
            print(f"{finding.status:8} {name:9} {finding.detail}{fix}", flush=True)
    is_healthy = all(check["status"] is not Status.FAILED for check in checks)
    if as_json:
        print_json({"healthy": is_healthy, "checks": checks})
    raise typer.Exit(0 if is_healthy else 1)
