"""Writes docs/images/watch.svg from the real app, on an embedded cluster of its own.

python scripts/screenshot.py
"""

import asyncio
import os
import re
import shutil
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from kubelings.cluster.packages import cache_dir
from kubelings.course.setup import initialise
from kubelings.course.workspace import Workspace
from kubelings.engine.connection import take_down
from kubelings.modes.practice import Practice
from kubelings.ui.tui.app import WatchApp

TARGET = Path(__file__).resolve().parent.parent / "docs" / "images" / "watch.svg"
EXERCISE = "first-toleration"
SIZE = (150, 48)
COMMANDS = (
    "kubectl create deployment web --image=nginx:1.29-alpine --replicas=3",
    "kubectl get pods -o wide",
    "kubectl describe node worker-2 | grep Taints",
)
PATIENCE_SECONDS = 300


async def until(condition: Callable[[], object]) -> None:
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not condition():
            await asyncio.sleep(0.1)


async def take_screenshot(workspace: Workspace) -> str:
    app = WatchApp(Practice(workspace), workspace.course.find(EXERCISE))
    screen = app.exercise_screen
    terminal = screen.panes.shell.emulator

    def is_at_prompt() -> bool:
        return terminal.text(terminal.cursor.y) == "$"

    def running() -> list[str]:
        return [
            p.name for n in screen.panes.cluster.view.nodes for p in n.pods if p.state == "Running"
        ]

    async with app.run_test(size=SIZE) as pilot:
        await until(lambda: screen.panes.cluster.view.pending and is_at_prompt())
        await pilot.press("t")
        for command in COMMANDS:
            screen.panes.shell.typed(f"{command}\r")
            await until(lambda typed=command: typed in "".join(terminal.display) and is_at_prompt())
            await until(lambda: len(running()) == 3)
        await until(lambda: screen.title_bar.summary.total)
        await pilot.pause(1)
        return app.export_screenshot(simplify=True)


def self_contained(svg: str) -> str:
    """Rich links to a web font, which an image may not fetch, and numbers its styles by chance."""
    svg = re.sub(r"\s*@font-face \{.*?\}", "", svg, flags=re.DOTALL)
    svg = svg.replace("Fira Code, monospace", "Fira Code, Menlo, DejaVu Sans Mono, monospace")
    return re.sub(r"terminal-\d+", "t", svg)


def main() -> None:
    if not (bash := shutil.which("bash")):
        sys.exit("The picture is of bash, which was not found.")
    with tempfile.TemporaryDirectory() as home:
        # A plain prompt, so that nothing of this machine shows.
        Path(home, ".bashrc").write_text("PROMPT_COMMAND=\"PS1='$ '\"\n")
        os.environ.pop("NO_COLOR", None)
        os.environ["KUBELINGS_CACHE_DIR"] = str(cache_dir())
        os.environ.update(HOME=home, SHELL=bash, KUBELINGS_THEME="dark")
        workspace = Workspace(Path(home, "workspace"))
        initialise(workspace, lambda step: None, "embedded")
        try:
            svg = asyncio.run(take_screenshot(workspace))
        finally:
            take_down(workspace)
    TARGET.parent.mkdir(exist_ok=True)
    TARGET.write_text(self_contained(svg))
    print(f"Wrote {TARGET}")


if __name__ == "__main__":
    main()
