"""Proving an exercise on a live cluster, the way learners will meet it."""

import secrets
import shlex
import shutil
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial

from kubelings.authoring.expectations import (
    SETTLE_SECONDS,
    Disproved,
    fails_on,
    passes,
    require_untouched,
    stays_unsolved,
    table_of,
)
from kubelings.authoring.lint import lint
from kubelings.authoring.rehearsal import Rehearsal
from kubelings.authoring.shown_commands import ShownCommand, shown_commands
from kubelings.authoring.trials import Trial, read_trials
from kubelings.checking.scope import Scope
from kubelings.cluster.backend import BackendName
from kubelings.course.catalogue import built_in_root
from kubelings.course.exercise import SOLVE_SCRIPT, Exercise, files_under
from kubelings.course.manifests import read_manifests
from kubelings.engine.judge import Judge
from kubelings.errors import ClusterUnreachable, KubelingsError

Claim = tuple[str, Callable[[], None]]  # Its words, and what raises Disproved unless it holds.


@dataclass(frozen=True)
class ClaimResult:
    claim: str
    problem: str  # Empty if the claim held.
    seconds: float


def prove(rehearsal: Rehearsal, exercise: Exercise, *only: str) -> Iterator[ClaimResult]:
    """`only` keeps the claims that contain any of its texts."""
    if problems := lint(exercise):
        yield ClaimResult("is well formed", "\n".join(problems), 0)
        return
    yield from prove_claims(_Proof(rehearsal, exercise).claims(), only)


def prove_claims(claims: Iterable[Claim], only: Sequence[str] = ()) -> Iterator[ClaimResult]:
    for claim, test in claims:
        if only and not any(text in claim for text in only):
            continue
        started, problem = time.monotonic(), ""
        try:
            test()
        except ClusterUnreachable:
            raise
        except (Disproved, KubelingsError) as failure:
            problem = str(failure)
            if not isinstance(failure, Disproved):  # The scene is at fault, and would be again.
                yield ClaimResult(claim, problem, time.monotonic() - started)
                return
        yield ClaimResult(claim, problem, time.monotonic() - started)


class _Proof:
    def __init__(self, rehearsal: Rehearsal, exercise: Exercise) -> None:
        self._rehearsal = rehearsal
        self._exercise = exercise
        self._folder = rehearsal.workspace.folder_of(exercise)
        self._backend = rehearsal.cluster.backend.name
        self._solved_files = files_under(exercise.solution_folder)
        script = self._solved_files.pop(SOLVE_SCRIPT, None)
        self._solve_script = script.read_text("utf-8") if script else ""

    def claims(self) -> Iterator[Claim]:
        yield "text: starts unsolved, and its commands do as it says", self._follow_the_text
        yield "solution: passes through kubectl", self._solve_with_kubectl
        if self._solved_files.keys() & self._exercise.manifests:
            saving = Trial("", from_solution=True, then=self._solve_script)
            yield "solution: passes when saved", partial(self._attempt, saving)
        if self._exercise.metadata.scope == "namespace":
            yield "scope: passes in any namespace, beside a neighbour", self._solve_side_by_side
        for trial in read_trials(self._exercise):
            if self._backend is BackendName.KIND or not trial.kind_only:
                side = "wrong" if trial.fails else "right"
                yield f"{side}: {trial.name}", partial(self._attempt, trial)

    def _follow_the_text(self) -> None:
        judge = self._rehearsal.begin(self._exercise)
        self._require_untouched(judge)
        if lesson := shown_commands(self._exercise, "lesson.md"):
            for command in lesson:
                self._run_shown(command)
            stays_unsolved(judge)
        for command in shown_commands(self._exercise, "hints.md"):
            self._run_shown(command)
            if command.solves:
                passes(judge)

    def _run_shown(self, command: ShownCommand) -> None:
        """From outside the workspace, as a second terminal would be. Output may take a moment."""
        deadline = time.monotonic() + SETTLE_SECONDS[self._backend]
        while True:
            ran = self._rehearsal.shell(
                command.script, self._rehearsal.workspace.state, self._exercise
            )
            if not (surprise := command.surprise(ran.succeeded, ran.output)):
                return
            if time.monotonic() > deadline or not (command.shows or command.lacks):
                raise Disproved(f"{command.place}: {surprise}:\n{ran.output[-1500:]}")
            cache = self._rehearsal.cluster.cache
            cache.wait_for_change(cache.revision, 1)

    def _solve_side_by_side(self) -> None:
        """Solve two copies in turn, neither of which may change a node or the other's result."""
        scopes = [Scope(f"task-{secrets.token_hex(3)}", nodes=()) for _ in range(2)]
        first, second = self._rehearsal.begin_side_by_side(self._exercise, scopes)
        self._solve_in_scope(first)
        self._require_untouched(second)
        self._solve_in_scope(second)
        passes(first)

    def _solve_in_scope(self, judge: Judge) -> None:
        namespace = judge.task.scope.namespace
        self._run(f"kubectl config set-context --current --namespace={namespace}", judge)
        self._solve_with_kubectl(judge)

    def _require_untouched(self, judge: Judge) -> None:
        require_untouched(judge, may_meet_goals=self._exercise.course_root != built_in_root())

    def _solve_with_kubectl(self, judge: Judge | None = None) -> None:
        judge = judge or self._rehearsal.begin(self._exercise)
        for name, path in self._solved_files.items():
            if name in self._exercise.manifests:
                file = shlex.quote(str(path))
                is_binding = read_manifests(path)[0].value["kind"] == "Binding"
                verbs = ("create",) if is_binding else ("apply", "replace --force")
                self._run(" || ".join(f"kubectl {verb} -f {file}" for verb in verbs), judge)
            else:
                shutil.copyfile(path, judge.task.folder / name)
        self._run(self._solve_script, judge)
        passes(judge)

    def _attempt(self, trial: Trial) -> None:
        judge = self._rehearsal.begin(self._exercise)
        self._edit(trial)
        self._run(trial.run, judge)
        if trial.then:
            judge.take_files()
            self._run(trial.then, judge)
        if not trial.fails:
            passes(judge)
            return
        report = stays_unsolved(judge, trial.observe, must_fail=trial.fails)
        if not fails_on(report, trial.fails):
            raise Disproved(f'no unmet goal says "{trial.fails}"\n{table_of(report)}')

    def _edit(self, trial: Trial) -> None:
        for name, path in self._solved_files.items() if trial.from_solution else ():
            shutil.copyfile(path, self._folder / name)
        for name, swaps in trial.replace.items():
            path = self._folder / name
            for old, new in swaps.items():
                if not path.is_file() or str(old) not in (text := path.read_text("utf-8")):
                    raise Disproved(f'{name} has no "{old}" to replace')
                path.write_text(text.replace(str(old), str(new)), "utf-8")
        for name, content in trial.write.items():
            (self._folder / name).write_text(str(content), "utf-8")

    def _run(self, script: str, judge: Judge) -> None:
        self._rehearsal.run(script, judge.task.folder, self._exercise)
