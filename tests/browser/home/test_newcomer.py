"""A first visit: the chart, the question, and the course."""

import re

from playwright.sync_api import expect

from pycore import api
from tests.browser.fixtures import PHONE
from tests.lessons.terms import GLOSSARY_TERMS, used
from tests.trainer.history.backups import erase, export, restore

UNKNOWN_AT_FIRST = GLOSSARY_TERMS - {"board", "showdown", "kicker"}


def play(page, number, mistakes=0, hands=slice(None)):
    """Answers hands of a round of the first step, and goes on after each."""
    step = page.locator("pn-step")
    dealt = api.call("concepts.round", {"step": "hand-rankings", "number": number})["hands"]
    for place, hand in list(enumerate(dealt))[hands]:
        is_right = place >= mistakes
        label = next(answer["label"] for answer in hand["answers"] if answer["grade"]["right"] == is_right)
        expect(step.locator(".pn-round")).to_contain_text(f"Hand {place + 1} of 5")
        step.get_by_role("button", name=label, exact=True, disabled=False).press("Enter")
        expect(step.locator(".pn-grade-name")).to_have_text("Correct" if is_right else "Wrong")
        assert used(UNKNOWN_AT_FIRST, step.inner_text()) == set()
        step.get_by_role("button", name=re.compile("Next hand|See how you did")).press("Enter")


def test_a_newcomer_goes_from_home_through_the_first_step_without_waiting_for_python(visitor):
    tab = visitor(viewport=PHONE, reduced_motion="reduce")
    tab.page.context.route("**/worker.js", lambda route: None)
    page = tab.open("")
    expect(page.get_by_role("heading", level=1)).to_have_text("Get better at hold'em", use_inner_text=True)
    expect(page.locator(".pn-live .pn-grid")).to_be_in_viewport(ratio=1)
    page.get_by_role("link", name="New to poker? Start here").click()
    page.get_by_role("article").get_by_role("link", name="Hand rankings").click()
    page.get_by_role("group", name="Answers").get_by_role("button", name="Two pair").dblclick()
    expect(page.locator(".pn-grade-name")).to_have_text("Correct")
    assert tab.accessibility_faults() == []

    page.reload()
    play(page, 0, hands=slice(1, None))
    expect(page.locator("pn-step")).to_contain_text("5 of 5 right")
    assert used(UNKNOWN_AT_FIRST, page.locator("pn-step").inner_text()) == set()
    assert not tab.scrolls_sideways()
    page.get_by_role("link", name="Next step").click()
    expect(page.locator("h1")).to_have_text("Position")
    expect(page.locator(".pn-course-steps .passed")).to_have_attribute("data-step", "hand-rankings")

    page.locator(".pn-bar").get_by_role("link", name="Home").click()
    expect(page.get_by_role("link", name="Go on with the course: Position")).to_be_in_viewport()
    assert tab.accessibility_faults() == []


def test_a_failed_step_deals_new_hands_and_progress_is_in_the_backup_and_erased_with_it(app):
    page, passed = app.open("start/hand-rankings/"), app.page.locator(".pn-course-steps .passed")
    play(page, 0, mistakes=2)
    expect(page.locator("pn-step")).to_contain_text("3 of 5 right")
    expect(passed).to_have_count(0)
    page.get_by_role("button", name="Deal new hands").press("Enter")
    play(page, 1, mistakes=1)
    expect(passed).to_have_count(1)

    backup = export(app.open("settings/"))
    erase(page)
    expect(app.open("start/").locator(".pn-course-steps .next")).to_contain_text("Hand rankings")
    assert "progress" in restore(app.open("settings/"), backup)
    expect(app.open("start/").locator(".pn-course-steps .next")).to_contain_text("Position")


def test_the_game_that_is_played_shows_at_home_and_in_the_charts_and_changes_in_settings(app):
    page, title = app.open(""), app.page.locator(".pn-live-title")
    page.get_by_role("gridcell", name="AA", exact=True).click()
    page.get_by_role("group", name="What do you play?").get_by_role("button", name="Spin").click()
    expect(title).to_have_text("BTN first in Spin, 3 seats, 25 bb")
    page.get_by_label("Your game, exactly").select_option("spin-2-15")
    page.get_by_role("button", name="Spin").click()
    expect(title).to_have_text("SB first in Spin, heads-up, 15 bb")
    page.get_by_role("navigation", name="Your seat").get_by_role("link", name="BB").click()
    expect(title).to_contain_text("BB vs SB")
    expect(page.locator(".pn-live .pn-detail strong")).to_have_text("AA")
    assert (
        page.get_by_role("link", name="Train this").get_attribute("href").endswith("game=spin-2-15&seat=BB")
    )

    own = app.open("charts/").get_by_role("link", name="Spin, heads-up, 15 bb")
    expect(own).to_have_attribute("aria-current", "true")
    menu = app.open("settings/").get_by_label("Your game, exactly")
    expect(menu).to_have_value("spin-2-15")
    menu.select_option("")
    expect(app.open("").locator(".pn-live-title")).to_contain_text("Cash, 6 seats, 100 bb")
