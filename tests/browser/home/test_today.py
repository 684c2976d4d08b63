"""A return visit."""

import pytest
from playwright.sync_api import expect

from pycore import api
from tests.browser.hands.test_reports import FOLDS_ACES, FOLDS_RAGS, history
from tests.browser.stocking import analysed
from tests.trainer.history.backups import backup, erase, restore
from tests.trainer.history.records import DAY, START, decision, hands

MISSES = [decision("bet", bet=0, lost=lost) for lost in (1, 3, 2, 0.8)]
PLAYED = hands(MISSES + [decision(bet=0)] * 56)


@pytest.fixture
def tab(app):
    erase(app.open("settings/"))
    yield app
    erase(app.open("settings/"))


def card(page, name):
    return page.locator(f"[data-task={name}]")


def test_the_plan_comes_from_the_trainer_and_is_there_at_once_the_next_time(visitor):
    tab = visitor(viewport={"width": 320, "height": 640}, color_scheme="dark", reduced_motion="reduce")
    restore(tab.open("settings/"), backup([["played", hand] for hand in PLAYED]))
    page = tab.open("")
    page.locator("pn-today[data-phase=done]").wait_for()
    page.clock.set_fixed_time((START + DAY) / 1000)
    page.add_init_script("window.Worker = class { constructor() { throw new Error('no workers') } }")
    page.reload()
    page.locator("pn-today[data-phase=done]").wait_for()

    expect(card(page, "due")).to_contain_text("4 missed spots")
    expect(card(page, "leak")).to_contain_text("Checked to on the flop: you bet some hands")
    expect(card(page, "sitting").locator("li b")).to_have_text(["−3.00 bb", "−2.00 bb", "−1.00 bb"])
    score = api.call("grading.score", {"decisions": [hand["decisions"][0] for hand in PLAYED]})["score"]
    expect(card(page, "score").locator("> b")).to_contain_text(f"{score:.0f}")
    expect(page.locator("pn-today .pn-status")).to_contain_text("0 of 10 minutes")
    parts = page.locator(".pn-task, .pn-task > b")
    assert parts.evaluate_all("parts => parts.every(e => e.scrollHeight <= e.clientHeight)")
    # Nothing under the plan moves when it arrives.
    assert page.locator("pn-today").evaluate(
        "e => Math.abs(parseFloat(getComputedStyle(e).minHeight) - e.offsetHeight) < 1"
    )
    assert not tab.scrolls_sideways()
    assert tab.accessibility_faults() == []

    erase(tab.open("settings/"))
    expect(tab.open("").get_by_role("link", name="New to poker? Start here")).to_be_visible()


def test_imported_hands_alone_give_a_leak_and_a_sitting_that_open(tab):
    texts = (
        f"{history(number, actions)}year = 2024\nmonth = 3\nday = 9\ntime = 20:0{number}:00\n"
        for number, actions in enumerate([FOLDS_RAGS, FOLDS_ACES], 1)
    )
    restore(tab.page, backup(["imported", hand] for hand in analysed("\n".join(texts))))
    page = tab.open("")
    expect(card(page, "sitting")).to_contain_text("2 hands 9 Mar 2024, 20:01")
    expect(card(page, "leak")).to_contain_text("you fold big pairs")
    expect(card(page, "due")).to_contain_text("Nothing is due yet")
    expect(card(page, "score")).to_contain_text("No score yet")
    card(page, "sitting").get_by_role("listitem").get_by_role("link").click()
    expect(page.locator("pn-verdict .pn-grade-name")).to_have_text("Blunder")
    page.go_back()
    card(page, "leak").get_by_role("link", name="Drill").click()
    page.get_by_role("group", name="Your options").wait_for()
