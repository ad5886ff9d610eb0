"""`kubelings why`: a pod's placement explained, on the course's cluster or the user's own."""

import gc
import math
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kubelings.cli.common import AsJson, Reveal, connect, locate_workspace, reveal_clue
from kubelings.cluster.backend import NAMESPACE
from kubelings.errors import BadInput, ClusterUnreachable
from kubelings.ui.plain.output import print_json

if TYPE_CHECKING:
    from kubelings.placement.explanation import Explanation


def register(app: typer.Typer) -> None:
    app.command()(why)


def why(
    ctx: typer.Context,
    pod: Annotated[str, typer.Argument(metavar="POD")],
    namespace: Annotated[
        str | None,
        typer.Option(
            "--namespace", "-n", metavar="NS", help=f"Default: {NAMESPACE}, or your context's."
        ),
    ] = None,
    kubeconfig: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Ask your own cluster, read-only.")
    ] = None,
    context: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Likewise, with a context of your kubeconfig."),
    ] = None,
    all_nodes: Annotated[
        bool, typer.Option("--all-nodes", help="Do not group a large cluster by reason.")
    ] = False,
    reveal: Reveal = False,
    as_json: AsJson = False,
) -> None:
    """Explain why a pod is Pending, node by node."""
    # A large cluster is a million small dicts and no cycles. Collecting would only rescan them.
    gc.disable()
    if kubeconfig is None and context is None:
        _require_visible(ctx, reveal=reveal, as_json=as_json)
        explanation = _ask_course_cluster(ctx, pod, namespace)
    else:
        explanation = _ask_own_cluster(pod, namespace, kubeconfig, context)
    if as_json:
        print_json(explanation.to_json())
        return

    from kubelings.placement.view import GROUP_ABOVE, render
    from kubelings.ui.plain.render import console

    console().print(render(explanation, math.inf if all_nodes else GROUP_ABOVE), crop=False)


def _require_visible(ctx: typer.Context, *, reveal: bool, as_json: bool) -> None:
    from kubelings.modes.blind import Clue
    from kubelings.modes.practice import Practice

    mode = Practice(locate_workspace(ctx), as_json=as_json)
    if reveal:
        reveal_clue(mode, Clue.REASONS)
    elif Clue.REASONS in mode.hidden_clues():
        raise BadInput(
            "This exercise is blind, so `why` is hidden until it is solved.",
            "Start with `kubectl describe pod`, or add --reveal, which counts as a hint.",
        )


def _ask_course_cluster(ctx: typer.Context, pod: str, namespace: str | None) -> "Explanation":
    from kubelings.why.gathering import explain_from_api

    try:
        api = connect(ctx).api
    except ClusterUnreachable as error:
        next_step = f"{error.next_step} For a cluster of your own, give --context or --kubeconfig."
        raise ClusterUnreachable(error.cause, next_step) from error
    return explain_from_api(api, pod, namespace or NAMESPACE)


def _ask_own_cluster(
    pod: str, namespace: str | None, kubeconfig: Path | None, context: str | None
) -> "Explanation":
    from kubelings.why import own_cluster
    from kubelings.why.gathering import explain_from_api

    if context == "":  # An unset shell variable must not pick whichever cluster is current.
        raise BadInput("--context is empty.", "`kubectl config get-contexts` lists yours.")
    api, usual_namespace = own_cluster.connect(kubeconfig, context)
    try:
        return explain_from_api(api, pod, namespace or usual_namespace)
    except ClusterUnreachable as error:
        raise ClusterUnreachable(error.cause, own_cluster.SEE_KUBECTL) from error
