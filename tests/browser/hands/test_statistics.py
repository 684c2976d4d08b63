"""The pages of statistics, spots, sittings, tournaments and opponents. Oracle: the hands, counted here."""

import json
import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from pycore import api
from tests.browser.fixtures import PHONE
from tests.browser.hands.page import ROWS, empty_hands_page
from tests.browser.hands.test_reports import BAD_BEAT, FOLDS_ACES, FOLDS_RAGS, THREE_BETS, history
from tests.browser.stocking import analysed, store
from tests.hands.stats.invented import tournament
from tests.hands.stats.plain import count_all
from tests.hands.test_oddities import SAMPLES as SAMPLE_FILES

__all__ = ["empty_hands_page"]  # The fixture `page`.

BUTTON = "<b>f & co"


def timed(number, actions, hour):
    text = history(number, actions).replace("'f'", repr(BUTTON))
    return f"{text}year = 2024\nmonth = 3\nday = 9\ntime = {hour}:{number:02}:00\n"


@pytest.fixture(scope="module")
def hands():
    played = [FOLDS_ACES] * 3 + [FOLDS_RAGS] * 4 + [THREE_BETS] * 2
    texts = [timed(number, actions, 20) for number, actions in enumerate(played, 1)]
    return analysed("\n".join([*texts, timed(10, BAD_BEAT, 23)]))


@pytest.fixture
def tab(app, page, hands):
    store(app, hands)
    return app


def test_a_statistic_has_its_count_and_opens_its_hands(tab):
    page = tab.open("hands/statistics/")
    three_bet = page.locator("[data-stat=three_bet]")
    expect(three_bet).to_contain_text(re.compile(r"30\.0%11–60%\s*3\s+of 10"))
    three_bet.get_by_role("button").click()
    expect(page.get_by_role("group", name="3-bet by seat")).to_contain_text("BB")
    page.get_by_text("Filters", exact=True).click()
    page.get_by_label("Depth").select_option("80 to 150 bb")
    expect(three_bet.get_by_role("link", name="3", exact=True)).to_have_attribute(
        "href", re.compile("depth=80-150")
    )
    expect(page.locator(".pn-reports").get_by_role("link", name="Results")).to_have_attribute(
        "href", re.compile("hands/results/#depth=80-150$")
    )
    three_bet.get_by_role("link", name="3", exact=True).click()
    expect(page.locator(ROWS)).to_have_count(3)
    page.get_by_role("button", name="Remove the filter 3-bet: raised").click()
    expect(page.locator(ROWS)).to_have_count(10)


def test_a_report_follows_a_hand_that_is_deleted(tab):
    expect(tab.open("hands/results/").locator(".pn-figures")).to_contain_text("in 10 hands")
    page = tab.open("hands/statistics/")
    expect(page.locator("[data-stat=vpip]")).to_contain_text("of 10")
    tab.open("hands/#cards=KK").get_by_text("For these 2 hands").wait_for()
    page.get_by_role("button", name="Delete", exact=True).click()
    page.get_by_text("No hand passes these filters.").wait_for()
    expect(tab.open("hands/statistics/").locator("[data-stat=vpip]")).to_contain_text(re.compile(r"1\s+of 8"))


def test_a_spot_shows_the_grid_beside_the_chart_and_locks_the_pool(tab):
    page = tab.open("hands/spots/")
    own, chart = page.locator("pn-grid").nth(0), page.locator("pn-grid").nth(1)
    chart.get_by_role("gridcell", name="AA").click()
    expect(own).to_contain_text(re.compile(r"3-bet 25%.*Fold 75%\s*in 4 hands", re.DOTALL))
    expect(chart).to_contain_text(re.compile(r"Fold 0%"))
    page.get_by_role("link", name="Open 4 hands with AA").click()
    expect(page.locator(ROWS)).to_have_count(4)
    page.go_back()
    page.get_by_role("button", name="BTN", exact=True).click()
    expect(page.locator(".pn-pool")).to_contain_text("Raise")
    page.get_by_role("link", name="See the best reply").click()
    expect(page.locator(".pn-study-head")).to_contain_text("BTN opens to 2.5")
    assert unquote(page.url).endswith("&lock=fold,fold,fold=raise:2.5 100.0%")
    tab.open("manual/")  # Which stops the solve.


def test_the_study_screen_finds_the_hands_that_got_to_its_decision(tab):
    page = tab.open("study/#game=cash-6-100&line=fold,fold,fold,raise,fold&tab=mine")
    expect(page.locator("pn-own-hands")).to_contain_text("10 hands of yours got here")
    page.get_by_role("link", name="Open them").click()
    expect(page.locator(ROWS)).to_have_count(10)


def test_a_sitting_opens_its_hands(tab):
    page = tab.open("hands/sittings/")
    sittings = page.get_by_role("list", name="Sittings").get_by_role("listitem")
    expect(sittings).to_contain_text(["−200.00 USD", "−58.00 USD"])
    expect(sittings.last).to_contain_text("8 min")
    sittings.last.get_by_role("link", name="9 hands").click()
    expect(page.locator(ROWS)).to_have_count(9)


def test_an_opponent_keeps_a_note_and_shows_hands(tab):
    page = tab.open("hands/opponents/")
    page.get_by_label("Part of a name").fill("& CO")
    page.keyboard.press("Enter")
    expect(page.get_by_text("1 named opponent")).to_be_visible()
    page.get_by_role("link", name=BUTTON).click()
    expect(page.locator("[data-stat=steal]")).to_contain_text(re.compile(r"10\s+of 10"))
    page.get_by_role("textbox", name="Note").fill("<i>Opens</i> any two")
    page.get_by_role("link", name="All opponents").click()
    expect(page.get_by_role("rowheader", name=BUTTON)).to_contain_text("<i>Opens</i> any two")
    page.get_by_role("link", name=BUTTON).click()
    shown = page.get_by_role("list", name="Hands shown").get_by_role("listitem")
    expect(shown).to_have_count(1)
    shown.get_by_role("link").click()
    expect(page.locator(".pn-hand-title")).to_contain_text("−100 bb")


def test_tournaments_come_from_their_summaries(tab):
    expect(tab.open("hands/tournaments/").get_by_role("link", name="Import summaries")).to_be_visible()
    store(tab, [tournament(1, place=1, prize=25, name="<b>Daily"), tournament(2)], "tournaments")
    page = tab.open("hands/tournaments/")
    expect(page.locator(".pn-figures dd")).to_contain_text(["20.00", "25.00", "+25.0%", "50.0%"])
    expect(page.get_by_role("link", name="<b>Daily")).to_have_attribute("href", re.compile("event=1"))
    page.set_viewport_size(PHONE)
    expect(page.locator("html")).to_have_js_property("scrollWidth", PHONE["width"])


def test_hands_that_the_first_release_stored_have_statistics(app, page):
    old = json.loads((SAMPLE_FILES / "stored-1-cash-out.json").read_text("utf-8"))
    store(app, [old])
    app.open("hands/statistics/")
    counted = count_all([(old["record"], old["record"]["hero"])])
    assert len(counted) > 4
    for name, (count, chances) in counted.items():
        expect(page.locator(f"[data-stat={name}] .pn-stat-count")).to_have_text(f"{count} of {chances}")
    rake = api.call("hands.stats", {"hands": [old["record"]]})["rake"]["USD"]
    expect(app.open("hands/results/").locator(".pn-costs")).to_contain_text(f"a rake of {rake:.2f} USD")


@pytest.mark.parametrize(
    ("path", "scheme"), [("statistics", "dark"), ("spots", "light"), ("opponents", "light")]
)
def test_a_page_suits_a_phone(tab, path, scheme):
    tab.page.set_viewport_size(PHONE)
    tab.page.emulate_media(color_scheme=scheme)
    tab.open(f"hands/{path}/").locator("[data-phase=done] .pn-result").wait_for()
    assert not tab.scrolls_sideways()
    assert tab.accessibility_faults() == []
