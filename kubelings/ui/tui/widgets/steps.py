"""What is being done while the learner waits for a cluster or a scene."""

import time

from textual.content import Content
from textual.widgets import Static

from kubelings.cluster.backend import Step
from kubelings.ui.tui.text import GOOD, MUTED, bar, lines, plain

_MAX_SHOWN = 8


def describe(step: Step) -> str:
    if not step.total:
        return f"{step.text}…"
    return f"{step.text}: {(step.done or 0) / 1e6:.0f} of {step.total / 1e6:.0f} MB"


class StepList(Static):
    def __init__(self) -> None:
        super().__init__()
        self._steps: list[Step] = []
        self._began = 0.0

    def on_mount(self) -> None:
        self._clock = self.set_interval(1, self._draw, pause=True)

    def add(self, step: Step) -> None:
        if self._steps and self._steps[-1].text == step.text:
            self._steps.pop()
        else:
            self._began = time.monotonic()
        self._steps = [*self._steps, step][-_MAX_SHOWN:]
        self.display = True
        self._clock.resume()
        self._draw()

    def finish(self) -> None:
        self._steps, self.display = [], False
        self._clock.pause()

    def _draw(self) -> None:
        if not self._steps:
            return
        *done, now = self._steps
        shown = [Content.styled("✓ ", GOOD) + plain(step.text, MUTED) for step in done]
        seconds = int(time.monotonic() - self._began)
        waited = plain(f" {seconds} s" if seconds > 1 else "", MUTED)
        shown.append(Content.assemble(("▸ ", "$primary"), plain(describe(now)), waited))
        if now.total:
            shown.append(Content("  ") + bar(now.done or 0, now.total, 40))
        self.update(lines(shown))
