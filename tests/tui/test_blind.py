"""An incident hides its goals and reasons until it is solved, or they are asked for."""

from tests.tui.window import SMALL, watching

GOALS = ["trainer runs on", "stays tainted", "Goals: "]
REASONS = ["workload=gpu", "does not tolerate", "FailedScheduling"]


def record_frames(window, monkeypatch):
    """Keep the text of every frame that is drawn from now on."""
    frames, display = [], window.app._display

    def record(*arguments):
        frames.append(window.text())
        display(*arguments)

    monkeypatch.setattr(window.app, "_display", record)
    return frames


def found_in(frames, phrases):
    assert frames
    return [phrase for phrase in phrases if phrase in "".join(frames)]


def hints_used(student):
    return student.workspace.progress.read().of("let-it-in").hints


async def test_each_clue_is_hidden_until_it_is_asked_for(incident_student, monkeypatch):
    async with watching(incident_student, "let-it-in") as window:
        frames = record_frames(window, monkeypatch)
        await window.shows("○ trainer Pending", "The events are hidden", "│ $")
        await window.matches("blind-large")
        await window.click("○ trainer")
        await window.shows("Reveal the reasons?", "counts as a hint.")
        await window.press("n", "v")
        await window.shows("Reveal the goals?", "This counts as a hint.")
        await window.press("n", "x")
        await window.click("y  Yes")
        await window.shows("No file had been edited.")
        await window.shows("○ trainer Pending", "The goals are hidden")
        assert not found_in(frames, GOALS + REASONS)
        assert hints_used(incident_student) == 0

        await window.press("v")
        await window.click("y  Yes")
        await window.shows(*GOALS)
        assert "v reveal" not in window.text()
        assert not found_in(frames, REASONS)

        await window.press("w")
        await window.click("y  Yes")
        await window.shows("0 of 4 nodes fit")
        await window.press("escape")
        await window.shows(*REASONS)
        assert hints_used(incident_student) == 2


async def test_a_problem_shows_while_blind_and_everything_once_solved(incident_student):
    solved = incident_student.workspace.course.find("let-it-in").solution_folder / "pod.yaml"
    file = incident_student.file("let-it-in", "pod.yaml")
    async with watching(incident_student, "let-it-in", SMALL) as window:
        await window.shows("The goals are hidden", "\n$")
        await window.press("3")
        await window.shows("○ trainer Pending")
        await window.matches("blind-small")
        await window.press("question_mark", "end")
        await window.shows("--no-blind")
        await window.press("escape")
        file.write_text("kind: [\n")
        await window.shows("\n ✗ Problem: pod.yaml was not accepted")
        file.write_text(solved.read_text())
        await window.shows("✓ Solved.", "That was let-it-in.")
        window.app.clear_notifications()
        await window.press("3")
        await window.shows("taint workload=gpu:NoSchedule")
        await window.press("2")
        await window.shows("✓ trainer runs on worker-2")
    assert hints_used(incident_student) == 0
