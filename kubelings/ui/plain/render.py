"""Lessons and goals, printed with Rich. Text from the cluster is never read as markup."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from rich.console import Console, ConsoleOptions, RenderableType
from rich.padding import Padding
from rich.segment import Segment
from rich.text import Text

from kubelings.course.assignment import Assignment
from kubelings.course.workspace import Workspace
from kubelings.text import printable

if TYPE_CHECKING:
    from kubelings.checking.goals import Goal
    from kubelings.engine.report import Report

_WIDEST = 100


class _PrintableConsole(Console):
    """Lets no escape code in the text through, whichever renderable holds it."""

    def render(
        self, renderable: RenderableType, options: ConsoleOptions | None = None
    ) -> Iterator[Segment]:
        for segment in super().render(renderable, options):
            yield segment if segment.control else segment._replace(text=printable(segment.text))


def console() -> Console:
    return _PrintableConsole(highlight=False, markup=False, emoji=False)


def show_markdown(markdown: str) -> None:
    """Code is printed whole and unpadded, so that a long command can be copied."""
    from rich.markdown import Markdown

    out = console()
    for index, part in enumerate(f"\n{markdown}".split("\n```")):
        if index % 2:
            out.print(Text(part.partition("\n")[2], "cyan"), soft_wrap=True, end="\n\n")
        elif part.strip():
            out.print(Markdown(part), width=min(out.width, _WIDEST))
            out.print()


def show_heading(text: str, style: str = "bold") -> None:
    out = console()
    out.print(Text(f"\n{text}\n{'─' * min(len(text), out.width)}\n", style))


def show_lesson(workspace: Workspace, exercise: Assignment) -> None:
    show_heading(f"{exercise.title} ({exercise.chapter}/{exercise.id})")
    show_markdown(exercise.lesson)
    for name in exercise.files:
        line = Text.assemble(("Edit: ", "bold"), str(workspace.folder_of(exercise) / name))
        console().print(line, soft_wrap=True)


def show_kubectl_setup(workspace: Workspace) -> None:
    from kubelings.engine.environment import second_terminal_line

    out = console()
    if workspace.settings.backend == "embedded":
        out.print("The control plane is real. The nodes are simulated, and run no containers.")
    out.print("For kubectl in a second terminal, run:", style="bold")
    out.print(f"  {second_terminal_line(workspace)}", style="cyan", soft_wrap=True)


def show_goals(report: "Report", how_to_reveal: str) -> None:
    out, goals = console(), report.shown_goals
    if report.is_blind:
        out.print("\nNot solved yet.", style="bold")
        out.print(f"The goals are hidden. To see them, which counts as a hint, {how_to_reveal}.")
    elif goals:
        out.print(f"\nGoals: {sum(map(bool, goals))} of {len(goals)} met", style="bold")
    for goal in goals:
        out.print(_goal_line(goal))
    if guards := report.shown_guards:
        is_problem = all(guard.is_general for guard in guards)
        out.print("Problems" if is_problem else "Guards, which must stay true", style="bold")
    for guard in guards:
        out.print(_goal_line(guard))


def _goal_line(goal: "Goal") -> Padding:
    """Escape codes are replaced first: Rich would measure them as nothing, and cut the line."""
    mark = ("✓ ", "green") if goal.met else ("✗ ", "bold red")
    detail = (goal.detail and f" ({printable(goal.detail)})", "dim" if goal.met else "yellow")
    return Padding(Text.assemble(mark, printable(goal.text), detail), (0, 0, 0, 2), expand=False)


def show_debrief(exercise: Assignment, review: str) -> None:
    show_heading(f"Solved: {exercise.title}", "bold green")
    show_markdown(exercise.debrief)
    show_markdown(review)
