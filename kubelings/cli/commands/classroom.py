"""`class`: running a workshop, and taking part in one."""

import logging
import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from kubelings.cli.common import AsJson, locate_workspace, open_workspace
from kubelings.errors import BadInput
from kubelings.ui.plain.output import print_json, show, tell

if TYPE_CHECKING:
    from kubelings.classroom.server.serving import ServerInfo

Data = Annotated[Path, typer.Option(metavar="DIR", help="Where the class is kept.")]
_DEFAULT_DATA = Path("~/kubelings-class")


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="Run a workshop, or take part in one.", no_args_is_help=True)
    for command in (serve, export, join, hand, sync, leave):
        group.command()(command)
    app.add_typer(group, name="class")


def serve(
    ctx: typer.Context,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="0.0.0.0 opens it to the room.")
    ] = "127.0.0.1",
    port: Annotated[
        int | None,
        typer.Option(min=0, max=65535, help="Default: as last time, else 8765. 0 takes any."),
    ] = None,
    data: Data = _DEFAULT_DATA,
    plan: Annotated[
        str | None, typer.Option(metavar="FILE", help="Or one of ours: scheduling, gpu-operations.")
    ] = None,
    tls: Annotated[bool, typer.Option("--tls", help="Serve TLS, self-signed.")] = False,
    cert: Annotated[Path | None, typer.Option(metavar="FILE", help="Serve TLS with this.")] = None,
    key: Annotated[Path | None, typer.Option(metavar="FILE", help="The key of --cert.")] = None,
    as_json: AsJson = False,
) -> None:
    """Instructor: gather the room's progress on a live board."""
    from kubelings.classroom.server import serving
    from kubelings.classroom.server.plans import load_plan
    from kubelings.classroom.server.tls import load_identity, own_identity

    if key and not cert:
        raise BadInput("--key needs --cert.", "Give both, or use --tls to have them made.")
    course, data = locate_workspace(ctx).course, data.expanduser()
    chosen = load_plan(plan, course) if plan else None
    identity = load_identity(cert, key or cert) if cert else None
    serving.prepare_folder(data)
    identity = identity or (own_identity(data) if tls else None)

    def announce(info: "ServerInfo") -> None:
        if as_json:
            fields = {name: getattr(info, name) for name in ("url", "code", "instructor_url")}
            print_json(fields | ({"fingerprint": pin} if (pin := info.fingerprint) else {}))
        (tell if as_json else show)(_invitation(info))
        tell(f"\n{_advice(info)}\nThe class is kept in {data}. Ctrl-C stops the server.")

    serving.serve(data, host, port, course, chosen, identity, announce)


def _invitation(info: "ServerInfo") -> str:
    return (
        f"{info.title}\n\nLearners join with:\n  {info.join_line}\n\n"
        f"Your board (keep this link secret):\n  {info.instructor_url}\n\n"
        f"For the projector (no names):\n  {info.projector_url}"
    )


def _advice(info: "ServerInfo") -> str:
    if not info.is_open_to_room:
        return "Only this machine can reach it. To open it to the room, add --host 0.0.0.0."
    advice = ["It is open to the network; your firewall must let the port in."]
    if info.other_urls:
        advice.append(f"If the room cannot reach it, try {' or '.join(info.other_urls)}.")
    if info.url.startswith("http:"):
        advice.append("Traffic is not encrypted. On a network that you do not trust, add --tls.")
    return "\n".join(advice)


def export(data: Data = _DEFAULT_DATA, as_json: AsJson = False) -> None:
    """Instructor: print the results as CSV."""
    from kubelings.classroom.server.export import results, write_csv

    rows = results(data.expanduser())
    if as_json:
        print_json(rows)
    else:
        write_csv(rows, sys.stdout)


def join(
    ctx: typer.Context,
    url: Annotated[str, typer.Argument(metavar="URL")],
    code: Annotated[str, typer.Option("--code", metavar="CODE", help="In any letter case.")],
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="What the instructor sees.")],
    fingerprint: Annotated[
        str, typer.Option(metavar="SHA256", help="Of a self-signed server's certificate.")
    ] = "",
) -> None:
    """Join a class, and share your progress with its instructor."""
    from kubelings.classroom.learner import joining
    from kubelings.classroom.learner.following import missing_advice, next_in_plan
    from kubelings.classroom.learner.reporting import WHAT_IS_SHARED

    wanted = joining.parse_join_line(url, code, name, fingerprint)
    workspace = open_workspace(ctx)
    credentials, plan = joining.join(workspace, wanted)
    show(f'You have joined "{plan.title}" as {credentials.name}.\n\n{WHAT_IS_SHARED}\n')
    if advice := missing_advice(workspace, plan, plan.exercises):
        tell(advice)
    first = next_in_plan(workspace, plan.exercises)
    command = f"kubelings watch {first.id}" if first else "kubelings"
    show(f"To begin, run `{command}`. If it is running already, start it again.")


def hand(
    ctx: typer.Context,
    words: Annotated[list[str] | None, typer.Argument(metavar="[NOTE]")] = None,
    note: Annotated[str, typer.Option(metavar="TEXT", help="The same as NOTE.")] = "",
    lower: Annotated[bool, typer.Option("--lower", help="Take it down again.")] = False,
) -> None:
    """Raise your hand, with a note for the instructor."""
    from kubelings.classroom.learner.client import ClassUnreachable
    from kubelings.classroom.learner.delivery import deliver_once
    from kubelings.classroom.learner.failures import describe
    from kubelings.classroom.learner.joining import BRIEF_SECONDS
    from kubelings.classroom.learner.reporting import ClassReporter

    reporter = ClassReporter(locate_workspace(ctx))
    reporter.membership.credentials()
    if lower:
        reporter.lower_hand()
    else:
        reporter.raise_hand(" ".join([*(words or []), note]))
    try:
        deliver_once(reporter.membership, BRIEF_SECONDS)
    except ClassUnreachable as away:
        logging.getLogger(__name__).warning("class offline: %s", describe(away))
        tell(f"{away.cause} This is queued, and `watch`, `check` or `class sync` will send it.")
    else:
        tell(f"Your hand is {'down' if lower else 'up'}.")


def sync(ctx: typer.Context) -> None:
    """Send queued reports now, and show the instructor's messages."""
    from kubelings.classroom.learner.client import ClassUnreachable
    from kubelings.classroom.learner.delivery import deliver_once
    from kubelings.classroom.learner.link import Invitation, as_event
    from kubelings.classroom.learner.membership import Membership

    workspace = locate_workspace(ctx)
    membership = Membership(workspace.state)
    try:
        delivery = deliver_once(membership, seconds=5)
    except ClassUnreachable as away:
        kept = f"Reports kept for later: {len(membership.waiting())}."
        raise ClassUnreachable(away.cause, f"{kept} {away.next_step}") from None
    tell(f"The class has all your reports ({delivery.sent} sent just now).")
    for announcement in delivery.announcements:
        event = as_event(announcement, workspace)
        if isinstance(event, Invitation):
            show(f"The class is going to: kubelings watch {event.exercise.id}")
        else:
            show(f"Instructor: {event.text}")
        membership.mark_heard(announcement.number)


def leave(ctx: typer.Context) -> None:
    """Stop sharing. Your own progress stays, and so does what the instructor has."""
    from kubelings.classroom.learner import joining
    from kubelings.classroom.learner.membership import Membership

    if not (membership := Membership(locate_workspace(ctx).state)).exists():
        tell("This workspace is in no class.")
        return
    if (dropped := joining.leave(membership)) is not None:
        tell(f"The server could not be told. Unsent reports dropped: {dropped}.")
    tell("You have left the class. Nothing more is shared.")
