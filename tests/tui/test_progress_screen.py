import subprocess
import sys

import pytest

from kubelings.course.progress import Attempt
from kubelings.errors import BadInput
from kubelings.ui.tui.app import ProgressApp
from kubelings.ui.tui.progress_summary import ProgressSummary
from kubelings.ui.tui.screens.finish import FinishScreen
from tests.tui.window import SMALL, opened


@pytest.fixture
def summary(offline_student):
    with offline_student.workspace.progress.changing() as progress:
        progress.exercises["let-it-in"] = Attempt("2026-01-01T00:00:00Z", hints=2, seconds=250)
        progress.current = "turn-it-out"
    return ProgressSummary.read(offline_student.workspace, None)


async def test_the_list_shows_bars_hints_time_and_what_needs_kind(summary):
    async with opened(ProgressApp(summary), SMALL) as window:
        await window.matches("progress-small")
        await window.press("j", "enter")
        await window.shows("serve-a-page needs real containers", "kubelings init --backend kind")
        await window.pilot.resize_terminal(160, 20)
        await window.matches("progress-large")
    assert window.app.return_value is None


async def test_filters_and_search_narrow_the_list_and_enter_chooses(summary):
    async with opened(ProgressApp(summary), SMALL) as window:
        await window.press("d")
        await window.shows("1 done ·", "Let a pod in")
        assert "Turn a pod out" not in window.text()
        await window.press("p")
        await window.shows("2 pending ·", "Turn a pod out")
        assert "Let a pod in" not in window.text()
        await window.press("p", "slash", *"qd[")
        await window.shows("No exercise matches.")
        await window.press("enter", "escape", "slash", *"SCHED", "enter")
    assert window.app.return_value == "let-it-in"


async def test_the_finishing_screen_counts_what_was_done(offline_student):
    with offline_student.workspace.progress.changing() as progress:
        progress.exercises["let-it-in"] = Attempt("2026-01-01T00:00:00Z", hints=2, seconds=250)
        progress.exercises["turn-it-out"] = Attempt("2026-01-01T00:00:00Z", seconds=3600)
    summary = ProgressSummary.read(offline_student.workspace, None)
    async with opened(ProgressApp(summary), SMALL) as window:
        await window.app.push_screen(FinishScreen(summary))
        await window.matches("finish-small")


def test_the_theme_follows_the_terminal_unless_one_is_chosen(summary, monkeypatch):
    assert ProgressApp(summary).theme == "dark"
    monkeypatch.setenv("COLORFGBG", "0;15")
    assert ProgressApp(summary).theme == "light"
    monkeypatch.setenv("KUBELINGS_THEME", "dark")
    assert ProgressApp(summary).theme == "dark"
    monkeypatch.setenv("KUBELINGS_THEME", "pink")
    with pytest.raises(BadInput, match="dark or light"):
        ProgressApp(summary)


def test_with_no_terminal_progress_prints_the_list(offline_student, summary):
    assert "1 of 3 done" in offline_student.run("progress").stdout


def test_the_first_frame_does_not_wait_for_the_kubernetes_client():
    code = "import sys, kubelings.ui.tui.launch; sys.exit('kubernetes' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
