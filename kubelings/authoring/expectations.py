"""What a proof expects of a verdict. Each raises Disproved unless it is so."""

import time
from functools import reduce

from kubelings.cluster.backend import BackendName
from kubelings.compat import REWORDED
from kubelings.engine.judge import CHECK_FAILED, Judge
from kubelings.engine.report import Report, Verdict
from kubelings.engine.settling import is_settled

_PASS_SECONDS = {BackendName.EMBEDDED: 60, BackendName.KIND: 150}
SETTLE_SECONDS = {BackendName.EMBEDDED: 15, BackendName.KIND: 30}
_QUIET_SECONDS = 0.25


class Disproved(Exception):
    pass


def require_untouched(judge: Judge, *, may_meet_goals: bool) -> None:
    untouched = stays_unsolved(judge)
    if broken := [goal.text for goal in untouched.goals if goal.is_guard and not goal.met]:
        raise Disproved(f"a guard fails on the untouched scene: {broken[0]}")
    met = [goal.text for goal in untouched.shown_goals if goal.met]
    if met and not may_meet_goals:
        raise Disproved(f"a goal is met before anything is done, so make it a guard: {met[0]}")


def passes(judge: Judge) -> None:
    judge.take_files()
    report = judge.judge_within(_PASS_SECONDS[judge.cluster.backend.name])
    if report.verdict is not Verdict.SOLVED:
        raise Disproved(f"it did not pass\n{table_of(report)}")
    if undefined := sorted(judge.snapshot.undefined_kinds):
        raise Disproved(
            f'the check reads the kind "{undefined[0]}", which nothing defines even now; '
            "correct it, or write it with its group"
        )


def stays_unsolved(judge: Judge, seconds: float = 0, must_fail: str = "") -> Report:
    """Watches until the cluster has nothing more to do about it."""
    judge.take_files()
    cache, started = judge.cluster.cache, time.monotonic()
    while True:
        revision, report = cache.revision, judge.judge()
        if report.verdict is Verdict.SOLVED:
            raise Disproved(f"it passed\n{table_of(report)}")
        if report.error or fails_on(report, CHECK_FAILED):
            raise Disproved(f"the check broke\n{table_of(report)}")
        waited = time.monotonic() - started
        if waited > seconds + SETTLE_SECONDS[judge.cluster.backend.name] and not report.is_holding:
            return report
        is_final = waited >= seconds and fails_on(report, must_fail)
        is_final = is_final and is_settled(judge.snapshot)
        if not cache.wait_for_change(revision, _QUIET_SECONDS) and is_final:
            return report


def fails_on(report: Report, text: str) -> bool:
    # A course may name a stock goal in the words of release 0.1.
    now = reduce(lambda words, pair: words.replace(*pair), REWORDED.items(), text)
    return any((text in goal.text or now in goal.text) and not goal.met for goal in report.goals)


def table_of(report: Report) -> str:
    rows = (f"{'✓' if goal.met else '✗'} {goal.text} ({goal.detail})" for goal in report.goals)
    return "\n".join(rows) or report.error
