"""`review`: what the learner did in the current scene, and which moves were risky."""

import typer

from kubelings.cli.common import AsJson, connect
from kubelings.errors import BadInput
from kubelings.ui.plain.output import print_json, show


def register(app: typer.Typer) -> None:
    app.command()(review)


def review(ctx: typer.Context, as_json: AsJson = False) -> None:
    """Show what you did in this scene, and what would have been risky in production."""
    from kubelings.engine.review import review_of
    from kubelings.engine.scene_record import load_scene

    with connect(ctx) as cluster:
        if not (scene := load_scene(cluster.workspace, cluster.uid)):
            raise BadInput(
                "No scene is set, so there is nothing to review.", "Run `kubelings start ID`."
            )
        history = cluster.history.since(scene.history_mark)
    found = review_of(scene.task, history, scene.initial_state.objects)
    print_json(found.as_json()) if as_json else show(found.as_text())
