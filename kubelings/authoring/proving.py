"""Proving an exercise on a live cluster, the way learners will meet it."""

import shlex
import shutil
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from kubelings.authoring.lint import lint
from kubelings.authoring.rehearsal import Rehearsal
from kubelings.authoring.settling import is_settled
from kubelings.authoring.shown_commands import ShownCommand, shown_commands
from kubelings.authoring.trials import Trial, read_trials
from kubelings.checking.goals import Report, Verdict
from kubelings.cluster.backend import BackendName
from kubelings.course.exercise import SOLVE_SCRIPT, Exercise, files_under
from kubelings.course.manifests import read_manifests
from kubelings.engine.judge import CHECK_FAILED, Judge
from kubelings.errors import ClusterUnreachable, KubelingsError

_PASS_SECONDS = {BackendName.EMBEDDED: 60, BackendName.KIND: 150}
_SETTLE_SECONDS = {BackendName.EMBEDDED: 15, BackendName.KIND: 30}
_QUIET_SECONDS = 0.25


class Disproved(Exception):
    pass


@dataclass(frozen=True)
class Finding:
    claim: str
    problem: str  # Empty if the claim held.
    seconds: float


def prove(stage: Rehearsal, exercise: Exercise, *only: str) -> Iterator[Finding]:
    """`only` keeps the claims that contain any of its texts."""
    if problems := lint(exercise):
        yield Finding("is well formed", "\n".join(problems), 0)
        return
    for claim, test in _Proof(stage, exercise).claims():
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
                yield Finding(claim, problem, time.monotonic() - started)
                return
        yield Finding(claim, problem, time.monotonic() - started)


class _Proof:
    def __init__(self, stage: Rehearsal, exercise: Exercise) -> None:
        self._stage = stage
        self._exercise = exercise
        self._folder = stage.workspace.folder_of(exercise)
        self._backend = stage.cluster.backend.name
        self._solved_files = files_under(exercise.solution_folder)
        script = self._solved_files.pop(SOLVE_SCRIPT, None)
        self._solve_script = script.read_text("utf-8") if script else ""

    def claims(self) -> Iterator[tuple[str, Callable[[], None]]]:
        yield "text: starts unsolved, and its commands do as it says", self._follow_the_text
        yield "solution: passes through kubectl", self._solve_with_kubectl
        if self._solved_files.keys() & self._exercise.manifests:
            saving = Trial("", from_solution=True, then=self._solve_script)
            yield "solution: passes when saved", partial(self._attempt, saving)
        for trial in read_trials(self._exercise):
            if self._backend is BackendName.KIND or not trial.kind_only:
                side = "wrong" if trial.fails else "right"
                yield f"{side}: {trial.name}", partial(self._attempt, trial)

    def _follow_the_text(self) -> None:
        judge = self._stage.begin(self._exercise)
        untouched = self._stays_unsolved(judge)
        if broken := [goal.text for goal in untouched.goals if goal.is_guard and not goal.met]:
            raise Disproved(f"a guard fails on the untouched scene: {broken[0]}")
        if lesson := shown_commands(self._exercise, "lesson.md"):
            for command in lesson:
                self._run_shown(command)
            self._stays_unsolved(judge)
        for command in shown_commands(self._exercise, "hints.md"):
            self._run_shown(command)
            if command.solves:
                self._passes(judge)

    def _run_shown(self, command: ShownCommand) -> None:
        """From outside the workspace, as a second terminal would be. Output may take a moment."""
        deadline = time.monotonic() + _SETTLE_SECONDS[self._backend]
        while True:
            ran = self._stage.shell(command.script, self._stage.workspace.state, self._exercise)
            if not (surprise := command.surprise(ran.succeeded, ran.output)):
                return
            if time.monotonic() > deadline or not (command.shows or command.lacks):
                raise Disproved(f"{command.place}: {surprise}:\n{ran.output[-1500:]}")
            cache = self._stage.cluster.cache
            cache.wait_for_change(cache.revision, 1)

    def _solve_with_kubectl(self) -> None:
        judge = self._stage.begin(self._exercise)
        for name, path in self._solved_files.items():
            if name in self._exercise.manifests:
                file = shlex.quote(str(path))
                is_binding = read_manifests(path)[0].value["kind"] == "Binding"
                verbs = ("create",) if is_binding else ("apply", "replace --force")
                self._run(" || ".join(f"kubectl {verb} -f {file}" for verb in verbs))
            else:
                shutil.copyfile(path, self._folder / name)
        self._run(self._solve_script)
        self._passes(judge)

    def _attempt(self, trial: Trial) -> None:
        judge = self._stage.begin(self._exercise)
        self._edit(trial)
        self._run(trial.run)
        if trial.then:
            judge.take_files()
            self._run(trial.then)
        if not trial.fails:
            self._passes(judge)
            return
        report = self._stays_unsolved(judge, trial.observe, must_fail=trial.fails)
        if not _fails_on(report, trial.fails):
            raise Disproved(f'no unmet goal says "{trial.fails}"\n{_table(report)}')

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

    def _run(self, script: str) -> None:
        ran = self._stage.shell(script, self._folder, self._exercise) if script else None
        if ran and not ran.succeeded:
            raise Disproved(f"its commands failed:\n{ran.output[-1500:]}")

    def _passes(self, judge: Judge) -> None:
        judge.take_files()
        report = judge.judge_within(_PASS_SECONDS[self._backend])
        if report.verdict is not Verdict.SOLVED:
            raise Disproved(f"it did not pass\n{_table(report)}")

    def _stays_unsolved(self, judge: Judge, seconds: float = 0, must_fail: str = "") -> Report:
        """Watches until the cluster has nothing more to do about it."""
        judge.take_files()
        cache, started = self._stage.cluster.cache, time.monotonic()
        while True:
            revision, report = cache.revision, judge.judge()
            if report.verdict is Verdict.SOLVED:
                raise Disproved(f"it passed\n{_table(report)}")
            if report.error or _fails_on(report, CHECK_FAILED):
                raise Disproved(f"the check broke\n{_table(report)}")
            waited = time.monotonic() - started
            if waited > seconds + _SETTLE_SECONDS[self._backend] and not report.is_holding:
                return report
            is_final = waited >= seconds and _fails_on(report, must_fail)
            is_final = is_final and is_settled(judge.snapshot)
            if not cache.wait_for_change(revision, _QUIET_SECONDS) and is_final:
                return report


def _fails_on(report: Report, text: str) -> bool:
    return any(text in goal.text and not goal.met for goal in report.goals)


def _table(report: Report) -> str:
    rows = (f"{'✓' if goal.met else '✗'} {goal.text} ({goal.detail})" for goal in report.goals)
    return "\n".join(rows) or report.error
