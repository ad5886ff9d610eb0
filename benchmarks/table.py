"""Timing, and rows that show a figure beside its target."""

import statistics
import time

missed = []


def row(what, figure, target, unit, basis=""):
    verdict = "met" if figure <= target else "MISSED"
    if figure > target:
        missed.append(what)
    because = f" ({basis})" if basis else ""
    print(
        f"| {what} | {figure:.3g} {unit} | {target:.3g} {unit}{because} | {verdict} |", flush=True
    )


def timed(action):
    started = time.perf_counter()
    action()
    return time.perf_counter() - started


def median_time(action, runs):
    return statistics.median(timed(action) for _ in range(runs))


def percentile(values, share):
    return statistics.quantiles(values, n=100, method="inclusive")[share - 1]
