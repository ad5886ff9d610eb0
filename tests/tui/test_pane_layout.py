from tests.tui.window import SMALL, watching_held_up

LESSON, GOALS, EVENTS = "Give the pod a toleration.", "They appear once the scene", "None yet."


async def test_keys_move_between_tabs_and_zoom(offline_student):
    async with watching_held_up(offline_student) as (window, _):
        await window.pilot.resize_terminal(*SMALL)
        await window.shows("1 Lesson", LESSON)
        await window.press("shift+tab")
        await window.shows(EVENTS)
        await window.press("tab", "f2", "f3")
        await window.shows(GOALS, "F2 leave the shell  F3 next tab  F4 zoom")
        await window.press("f4")
        await window.lacks(GOALS)
        await window.press("f2")
        await window.shows(GOALS)
        await window.lacks("Shell ·")
