"""What can be found wrong with an exercise before a cluster is asked."""

import io
from collections.abc import Iterator

from rich.console import Console
from rich.markdown import Markdown

from kubelings.authoring.shown_commands import shown_commands
from kubelings.authoring.trials import read_trials
from kubelings.course.exercise import ANSWERS, SOLVE_SCRIPT, Exercise, files_under
from kubelings.engine.check_module import CheckModule
from kubelings.errors import BadFile

HINTS = 3
FEWEST_WRONG_ANSWERS = 2
MAX_LESSON_LINES = 60  # Two screens, as rendered in 80 columns.


def lint(exercise: Exercise) -> list[str]:
    try:
        return list(_problems(exercise))
    except BadFile as problem:
        return [str(problem)]


def _problems(exercise: Exercise) -> Iterator[str]:
    if (height := _rendered_height(exercise.lesson)) > MAX_LESSON_LINES:
        yield f"the lesson takes {height} lines; the most is {MAX_LESSON_LINES}"
    if len(exercise.hints) != HINTS or not all(exercise.hints):
        yield f"hints.md needs {HINTS} hints, under the headings `## Hint 1` and so on"
    if not exercise.debrief:
        yield "debrief.md is empty"
    if any(command.solves for command in shown_commands(exercise, "lesson.md")):
        yield "the lesson holds the answer"
    checks = CheckModule(exercise.check_file)
    for required in ("check", "symptom"):
        checks.function(required)
    solved = files_under(exercise.solution_folder)
    if not solved:
        yield f"{exercise.solution_folder} needs solved files or {SOLVE_SCRIPT}"
    for name in solved.keys() - exercise.files.keys() - {SOLVE_SCRIPT}:
        yield f"the solution has {name}, which is not one of the learner's files"
    if ANSWERS in solved:
        yield f"answers are never stored: have {SOLVE_SCRIPT} work them out from the cluster"
    wrong = [trial for trial in read_trials(exercise) if trial.fails and not trial.kind_only]
    if len(wrong) < FEWEST_WRONG_ANSWERS:
        yield f"{exercise.trials_file} needs at least {FEWEST_WRONG_ANSWERS} wrong answers"


def _rendered_height(markdown: str) -> int:
    page = io.StringIO()
    Console(file=page, width=80).print(Markdown(markdown))
    return sum(1 for line in page.getvalue().splitlines() if line.strip()) + markdown.count("\n\n")
