"""One hand on the study screen, from the first seat to the river."""

import json
import re
from urllib.parse import quote

import pytest
from playwright.sync_api import expect

from pycore import api
from tests.browser.study.page import (
    FLOP,
    GAME,
    LINE,
    RIVER,
    TO_RIVER,
    heading_of,
    open_tab,
    walk_to_the_river,
)

ON_FLOP = f"study/#game={GAME}&line={LINE}&flop={FLOP}"


def is_whole_on_screen(page, selector):
    box, bar = page.locator(selector).first.bounding_box(), page.locator(".pn-bar").bounding_box()
    return box["y"] >= 0 and box["y"] + box["height"] <= (bar["y"] if bar else page.viewport_size["height"])


def test_a_hand_is_walked_from_the_first_seat_to_the_river_and_into_the_solver(app):
    page = app.open("study/")
    walk_to_the_river(page)
    page.go_back()
    page.go_back()
    expect(heading_of(page)).to_contain_text("SB to act")
    native = api.call("study.postflop", {"game": GAME, "line": LINE, "flop": FLOP, "post": TO_RIVER})
    node = native["solved"]["node"]
    shown = float(re.search(r"EV ([\d.]+)", page.locator(".pn-study-summary").inner_text())[1])
    assert shown == pytest.approx(node["players"][0]["ev"], abs=0.02 * node["pot"])
    assert app.accessibility_faults() == []
    open_tab(page, "Ranges")
    page.get_by_role("link", name="Open in the solver").click()
    page.locator("pn-solver[data-state=solved][data-phase=done]").wait_for()
    assert page.evaluate("document.querySelector('pn-solver-node').node.board") == node["board"]


def test_the_arrow_keys_walk_the_line(app):
    page = app.open(f"{ON_FLOP}&post=check")
    heading = heading_of(page)
    expect(heading).to_contain_text("BTN to act")
    for key, then in (
        ("Left", "SB to act"),
        ("Left", "Flop: SB vs BTN"),
        ("Left", "BTN facing a 3-bet"),
        ("Right", "Flop: SB vs BTN"),
        ("Right", "SB to act"),
        ("Right", "BTN to act"),
    ):
        page.keyboard.press(f"Arrow{key}")
        expect(heading).to_contain_text(then)
    page.locator("[data-action]").first.press("ArrowDown")
    expect(page.locator("[data-action=fold]")).to_be_visible()
    page.get_by_role("gridcell", name="AA").press("ArrowRight")
    expect(page.get_by_role("gridcell", name="AKs")).to_have_attribute("aria-selected", "true")
    expect(page.locator("[data-action=fold]")).to_be_visible()


def test_the_strip_the_grid_and_the_actions_fit_one_screen(app):
    page = app.open("tools/flop/")
    for width, height, last in (
        (1280, 800, ".pn-study-details"),
        (390, 844, ".pn-grid"),
        (320, 568, ".pn-grid"),
    ):
        page.set_viewport_size({"width": width, "height": height})
        for part in (".pn-turns", ".pn-study-choices", ".pn-grid", last):
            assert is_whole_on_screen(page, part), (width, part)
        expect(page.locator(".pn-turn[aria-current]")).to_be_in_viewport(ratio=0.99)
        assert not app.scrolls_sideways()


def test_the_details_narrow_the_grid_and_show_blockers_and_rivers(app):
    page = app.open(f"{ON_FLOP}&post={TO_RIVER}")
    aces = page.get_by_role("gridcell", name="AA")
    expect(aces).not_to_have_class("absent")
    page.get_by_role("button", name="Top pair").click()
    expect(aces).to_have_class("absent")
    page.get_by_role("button", name="Show all").click()
    expect(aces).not_to_have_class("absent")
    open_tab(page, "Blockers")
    expect(page.locator(".pn-card-map small")).to_have_count(47)
    assert app.accessibility_faults() == []
    open_tab(page, "Next card")
    card = page.locator("pn-runouts button:has(.pn-solver-mix)").first
    name = card.get_attribute("data-card")
    card.click()
    expect(page).to_have_url(re.compile(f"post={TO_RIVER.removesuffix(RIVER)}{name}"))


def test_a_river_is_locked_and_given_other_sizes_beside_the_usual_one(app):
    page = app.open(f"{ON_FLOP}&post={TO_RIVER}&tab=sizes")
    page.get_by_role("textbox", name="SB bets").fill("50")
    expect(page.locator("[data-action]")).to_have_text([re.compile("Bet .* 50%"), re.compile("Check")])
    open_tab(page, "Lock")
    page.get_by_role("button", name="Always check").click()
    page.get_by_role("button", name="Lock and solve").click()
    expect(heading_of(page)).to_contain_text("SB to act (locked)")
    checks = page.get_by_role("group", name="What changes").get_by_role("row", name="Check")
    expect(checks.locator("b")).to_have_text("100.0%")
    assert checks.inner_text().count("100.0%") == 1


def test_a_decision_stands_beside_another_games(app):
    page = app.open("study/#game=cash-6-100&line=fold,fold,fold&tab=compare")
    page.get_by_role("combobox", name="Beside").select_option("mtt-9-20")
    theirs = api.call("preflop.node", {"game": "mtt-9-20", "line": "f f f f f f"})["actions"][0]
    folds = page.get_by_role("group", name="What changes").get_by_role("row", name="Fold")
    expect(folds).to_contain_text(f"{theirs['percent']:.1f}%")
    expect(page.locator("pn-study .pn-grid")).to_have_count(2)


def test_the_line_after_the_flop_comes_along_to_another_game_even_while_it_has_no_answer(app):
    page = app.open(f"{ON_FLOP}&tab=sizes")
    bet = page.locator("[data-action^=bet]").last
    share = bet.locator("small").inner_text()
    bet.click()
    expect(heading_of(page)).to_contain_text("BTN to act")
    page.get_by_role("textbox", name="BTN raises").fill("large")
    expect(page.get_by_role("alert")).to_contain_text("large")
    page.get_by_role("combobox", name="Stacks").select_option("mtt-6-60")
    expect(page).to_have_url(re.compile("game=mtt-6-60"))
    assert f"post=bet:{quote(share)}" in page.url


def test_three_players_on_a_flop_are_told_that_nothing_is_solved(app):
    page = app.open(f"study/#game=cash-6-100&line=f,f,f,r,c,c&flop={FLOP}")
    expect(page.locator(".pn-study-unsolved")).to_contain_text("3 players see this flop")
    expect(page.locator("pn-flop-picker")).to_have_count(0)


def test_it_opens_on_the_players_game_unless_the_link_names_one(app):
    settings = json.dumps({"version": 1, "value": {"scale": "default", "game": "spin-3-15"}})
    app.page.evaluate("text => localStorage.setItem('pocketnash.settings', text)", settings)
    expect(heading_of(app.open("study/"))).to_have_text("BTN first in")
    expect(heading_of(app.open("study/#game=cash-6-100"))).to_have_text("LJ first in")


def test_a_graded_decision_opens_at_its_place(app):
    spot = {"big_blind": 100, "stacks": [10000] * 6, "first": 2, "blinds": [50, 100]}
    decision = {"spot": spot | {"line": "f f f r250 f c / x"}, "board": FLOP, "hand": "7c6c"}
    page = app.open(f"study/#decision={quote(json.dumps(decision))}")
    expect(heading_of(page)).to_contain_text("BTN to act")
    expect(page.get_by_role("gridcell", name="76s")).to_have_attribute("aria-selected", "true")
    assert "decision" not in page.url
    link = page.get_by_role("link", name="Train this").get_attribute("href")
    assert "drill=line&game=cash-6-100" in link
    assert link.endswith(f"board={FLOP}&line=check")


def test_a_tapped_hand_gets_its_reasons(app):
    page = app.open("study/#game=cash-6-100")
    for hand, words in ("AA", "is for value"), ("72o", "raising to 2.5 bb loses"):
        page.locator(".pn-study-grid").get_by_text(hand, exact=True).click()
        expect(page.locator("pn-hand-why")).to_contain_text(words)
