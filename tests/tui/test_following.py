"""The shell pane follows the exercise to its folder, or says that it has not."""

import shutil

import pytest
from textual.app import App

from kubelings.ui.tui.widgets.shell import ShellPane
from tests.harness import lacking
from tests.tui.window import opened

BEHIND = "not yet in this exercise's folder"
ERASURES = [["backspace"] * 3, ["ctrl+u"], ["ctrl+w"], ["ctrl+c"]]


@pytest.mark.parametrize("shell", ["bash", "zsh", "fish", "dash"])
async def test_the_pane_follows_once_the_line_is_erased(learner, tmp_path, monkeypatch, shell):
    monkeypatch.setenv("SHELL", shutil.which(shell) or lacking(f"{shell} is not installed"))
    (tmp_path / "home/.local/share/fish/generated_completions").mkdir(parents=True)
    pane = ShellPane(learner.workspace, id="shell")

    async def prints_its_folder(name):
        pane.typed('echo "in $(basename "$PWD")."\r')
        await window.shows(f"in {name}.\n")
        await window.until(lambda: pane._prompt.shell_pid and pane.emulator.cursor.x)

    async with opened(App()) as window:
        await window.app.mount(pane)
        pane.focus()
        pane.work_in(learner.root)
        await window.until(lambda: pane._prompt.shell_pid)
        await prints_its_folder(learner.root.name)
        for number, keys in enumerate(ERASURES):
            (folder := learner.root / f"folder-{number}").mkdir()
            await window.press(*f"zq{number}")
            await window.shows(f" zq{number}")
            pane.work_in(folder)
            assert BEHIND in pane.border_title
            await window.press(*keys)
            await window.until(lambda: BEHIND not in pane.border_title)
            await prints_its_folder(folder.name)

        pane.typed('echo "open\r')
        await window.shows('"open\n')
        pane.work_in(learner.root)
        assert BEHIND in pane.border_title
        pane.typed('quote"\r')
        await window.until(lambda: BEHIND not in pane.border_title)
        await prints_its_folder(learner.root.name)
        assert "\nopen\nquote\n" in window.text()
