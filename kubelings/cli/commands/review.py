"""`review`: what the learner did in the current scene, and which moves were risky."""

import typer

from kubelings.cli.common import AsJson, connect
from kubelings.errors import BadInput
from kubelings.ui.plain.output import print_json, show


def register(app: typer.Typer) -> None:
    app.command()(review)


def review(ctx: typer.Context, as_json: AsJson = False) -> None:
    """Show what you did in this scene, and what would have been risky in production."""
    from kubelings.course.study import current_exercise
    from kubelings.engine.judge import Judge
    from kubelings.modes.practice import Practice

    with connect(ctx) as cluster:
        workspace = cluster.workspace
        judge = Judge(cluster, Practice(workspace).task(current_exercise(workspace)))
        judge.take_files(apply=False)
        if not judge.record:
            raise BadInput(
                "No scene is set, so there is nothing to review.", "Run `kubelings start ID`."
            )
        found = judge.review()
    print_json(found.as_json()) if as_json else show(found.as_text())
