import json

import pytest

from tests.classroom.room import Room
from tests.harness import eventually
from tests.tui.window import SMALL, watching


@pytest.fixture
def room(student, tmp_path):
    with Room(tmp_path, "--workspace", student.root) as opened:
        opened.join(student)
        yield opened


def board_says(room, words):
    return words in json.dumps([room.row(), room.board()["hands"]])


async def test_the_window_raises_a_hand_and_follows_the_instructor(student, room):
    async with watching(student, "let-it-in", SMALL) as window:
        await window.shows("in class", "a ask", "✗ trainer")
        await window.press("h", "a")
        await window.shows("Raise your hand")
        await window.press(*"quota?", "enter")
        await window.shows("hand up", "a lower hand")
        await window.until(lambda: board_says(room, "quota?"))
        room.instruct("clear-hand", learner=1)
        await window.lacks("hand up")
        room.instruct("message", text="[b]Lunch[/b] at one")
        await window.shows("Instructor: [b]Lunch[/b] at one")
        await window.press("escape")
        await window.lacks("Lunch")
        room.instruct("point", exercise="turn-it-out")
        await window.shows("The class is going to", "Give the pod a toleration.")
        await window.press("g")
        await window.shows("Evict squatter", "✗✗ worker-1 is closed")
        await window.until(lambda: board_says(room, "turn-it-out"))


async def test_a_revealed_clue_reaches_the_board_as_a_hint(incident_student, room):
    async with watching(incident_student, "let-it-in", SMALL) as window:
        await window.shows("in class", "The goals are hidden")
        await window.until(lambda: room.row()["unmet"])
        await window.press("v")
        await window.click("y  Yes")
        await window.until(lambda: room.row()["cells"][0] == [False, 1, False])


def test_json_watch_raises_a_hand_and_follows_the_instructor(student, room, capfd):
    said = []

    def has_said(words):
        said.append(capfd.readouterr().err)
        return words in "".join(said)

    with student.watching("let-it-in") as watcher:
        watcher.until_verdict("unsolved")
        watcher.press("a quota? quit\n")
        eventually(lambda: board_says(room, "quota? quit"))
        room.instruct("point", exercise="turn-it-out")
        eventually(lambda: has_said("Press g to go there."))
        watcher.press("g")
        watcher.until(lambda report: report["exercise"] == "turn-it-out")
