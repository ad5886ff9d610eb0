from kubelings.modes import events
from kubelings.ui.tui.loop_thread import LoopEvent
from tests.tui.window import SMALL, watching_held_up


async def test_the_latest_review_is_under_the_debrief(offline_student):
    exercise = offline_student.workspace.course.find("let-it-in")
    async with watching_held_up(offline_student) as (window, _):
        for review in ("You ran `first`.", "You ran `second\x1b[2J`.", ""):
            window.app.screen.post_message(LoopEvent(events.Solved(exercise, review)))
            if not review:
                await window.lacks("Review")
                continue
            shown = review.replace("`", "").replace("\x1b", "?")
            await window.shows(shown)
            text = window.text()
            assert text.index("That was let-it-in.") < text.index("Review") < text.index(shown)
            assert text.count("You ran") == 1


async def test_a_long_link_is_read_and_copied_whole_at_80_columns(offline_student):
    url = offline_student.workspace.course.find("let-it-in").metadata.docs
    assert len(url) > 80
    async with watching_held_up(offline_student) as (window, _):
        await window.pilot.resize_terminal(*SMALL)
        await window.shows("1 Lesson", "Give the pod a toleration.")
        await window.until(lambda: url in "".join(window.text().split()))
        await window.click("evictions")
        await window.until(lambda: window.app.clipboard == url)
