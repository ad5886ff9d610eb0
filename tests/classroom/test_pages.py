"""The board and the projector view, in a real browser."""

import re

import pytest
from playwright.sync_api import expect

from tests.classroom.browser import find_chromium, open_browser
from tests.harness import PATIENCE, lacking

FIRST, SECOND = "first-toleration", "taint-gpu-node"
MARKUP = "<img src=x onerror=alert(1)><b>7</b>"


@pytest.fixture(scope="module")
def browser():
    if not find_chromium():
        lacking("there is no chromium on PATH")
    expect.set_options(timeout=PATIENCE * 1000)
    with open_browser() as browser:
        yield browser


@pytest.fixture
def page(browser, room):
    """It must ask nothing of any other host, and raise no error."""
    page, asked, errors = browser.new_page(), [], []
    page.set_default_timeout(PATIENCE * 1000)
    page.on("request", lambda request: asked.append(request.url))
    page.on("pageerror", lambda error: errors.append(error))
    yield page
    page.close()
    assert errors == []
    assert [url for url in asked if not url.startswith(f"{room.url}/")] == []


def test_the_board_follows_the_class_and_the_instructor_answers(room, page):
    page.goto(room.instructor_url)
    expect(page.get_by_text("Nobody has joined yet")).to_be_visible()
    token = room.seat(MARKUP)
    room.report(token, "unsolved", FIRST, ago=310, unmet=(MARKUP,))
    room.report(token, "hand-up", note=MARKUP)
    expect(page.locator("#hands .note")).to_have_text(MARKUP)
    expect(page.locator("#grid tbody th")).to_have_text(MARKUP)
    expect(page.locator("#stuck time")).to_contain_text("min")
    expect(page.locator("#failing bdi")).to_have_text(MARKUP)
    assert page.locator("img").count() == 0

    page.get_by_role("button", name="Clear").click()
    expect(page.locator("#hands li")).to_have_count(0)
    page.get_by_label("Message to the room").fill(MARKUP)
    page.keyboard.press("Enter")
    expect(page.locator("#last-message")).to_have_text(f"Last sent: {MARKUP}")
    page.get_by_label("Exercise").select_option(SECOND)
    page.get_by_role("button", name="Point everyone here").click()
    expect(page.locator("thead .pointed")).to_have_text(SECOND)
    heard = room.report(token, "passed", FIRST, hints=2)
    assert [each["message"] or each["exercise"] for each in heard["announcements"]] == [
        MARKUP,
        SECOND,
    ]
    expect(page.locator("tbody .solved")).to_have_text("✓2")
    expect(page.locator("#stuck li")).to_have_count(0)
    page.get_by_label("Seed").fill("41")
    page.keyboard.press("Enter")
    expect(page.locator("thead .pointed")).to_have_text("drill-41")

    room.kill()
    expect(page.locator("#offline")).to_contain_text("does not answer")
    room.start()
    expect(page.locator("#offline")).to_be_hidden()


def test_the_projector_shows_progress_and_how_to_join_but_no_names(room, page):
    page.goto(room.instructor_url)
    expect(page.locator("#projector")).to_have_attribute("href", re.compile("projector"))
    page.goto(page.locator("#projector").evaluate("link => link.href"))
    for number, kind in enumerate(("passed", "unsolved", "unsolved")):
        token = room.seat(f"Seat {number}")
        room.report(token, kind, FIRST, unmet=("The pod runs",) * (kind == "unsolved"))
    room.report(token, "hand-up", note="Seat 2 is lost")
    room.instruct("message", text=MARKUP)
    expect(page.locator("#message")).to_have_text(MARKUP)
    expect(page.locator("#exercises b").first).to_have_text("1/3")
    expect(page.locator("#failing bdi")).to_have_text("The pod runs")
    expect(page.locator("#counts")).to_contain_text("1 hand up")
    expect(page.locator("#join-line")).to_contain_text(room.code)
    assert "Seat" not in page.content()
    assert room.instructor_url.rpartition("/")[2] not in page.url + page.content()
