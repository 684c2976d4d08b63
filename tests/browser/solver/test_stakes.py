from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.fixtures import PHONE
from tests.browser.solver.test_solver import POLAR, TURN, button, follow, range_ev

HAND = Path(__file__).parents[2] / "api/solver/bounty-hand.txt"


def box(page, name):
    return page.get_by_role("textbox", name=name, exact=True)


def test_a_rake_from_a_preset_and_typed_beside_the_chip_answer(app):
    page = app.open(POLAR)
    app.settle()
    expect(page.get_by_label("Compare with chips")).to_have_count(0)
    page.get_by_label("Game").select_option(label="Rake")
    page.get_by_label("Common rakes").select_option("Live: 10%, cap 3 bb")
    expect(page.locator(".pn-solver-stakes")).to_contain_text("rake of 10%, capped at 3")
    app.settle()
    assert range_ev(page, 0) + range_ev(page, 1) == pytest.approx(97, abs=0.11)
    box(page, "Rake, % of the pot").fill("120")
    expect(page.get_by_role("alert")).to_contain_text("Rake: must be at most 100")
    box(page, "Rake, % of the pot").fill("10")
    box(page, "Rake cap").fill("")
    page.get_by_label("Compare with chips").check()
    follow(page, "all-in", "IP to act")
    # A bluff now risks 100 for 90, so the kings call 90 times in 190.
    call = page.locator(".pn-solver-changes tr", has_text="Call").first
    expect(call).to_contain_text("50.0%47.4%−2.6", use_inner_text=False)
    assert app.accessibility_faults() == []

    link = page.url.removeprefix(app.url)
    app.open("manual/")
    app.open(link)
    expect(call).to_contain_text("47.4%")
    page.get_by_label("Game").select_option(label="Chips")
    expect(page.locator("[data-action=call]")).to_contain_text("50.0%")
    expect(page.locator(".pn-solver-in-chips")).to_have_count(0)


def test_the_icm_calculator_hands_over_its_table_on_a_phone(visitor):
    tab = visitor(viewport=PHONE)
    page = tab.open("tools/icm/")
    page.get_by_label("Out of position").select_option("Player 3")
    page.get_by_role("link", name="Solve it for these prizes").click()
    expect(page.locator(".pn-solver-turn")).to_have_text("Player 3 to act", timeout=60_000)
    expect(page.locator(".pn-solver-table")).to_contain_text("Pot 3,600")
    expect(page.locator(".pn-solver-table")).to_contain_text("16,200 behind")
    page.get_by_label("Compare with chips").check()
    expect(page.locator(".pn-solver-changes")).to_contain_text("Prizes")
    page.get_by_text("Board, ranges and sizes").click()
    expect(box(page, "IP stack")).to_have_value("31000")
    expect(box(page, "Other stacks at the table")).to_have_value("52000; 12000; 7000")
    assert not tab.scrolls_sideways()
    page.get_by_label("Game").select_option(label="Chips")
    expect(box(page, "Effective stack")).to_have_value("16200")


def test_a_pasted_hand_is_solved_restarted_and_trained_for_its_prizes(app):
    page = app.open(TURN)
    app.settle()
    page.get_by_label("Game").select_option(label="Prizes")
    page.locator("summary", has_text="Take the table from a hand").click()
    box(page, "Hand history").fill(HAND.read_text())
    button(page, "Read the hand").click()
    expect(page.get_by_role("alert").first).to_contain_text("Give the prizes in money")
    box(page, "Prizes, typed or pasted from a lobby").fill("$50, $30, $20")
    expect(page.locator(".pn-solver-turn")).to_have_text("BB to act")
    follow(page, "check", "BTN to act")
    follow(page, "bet", "BB to act")
    follow(page, "call", "Pick the river")
    page.locator("pn-solver-node [data-card=As]").click()
    button(page, "Start a new spot here").click()
    expect(box(page, "OOP behind")).to_have_value("250")
    expect(box(page, "IP behind")).to_have_value("130")
    app.settle()
    page.get_by_role("link", name="Train this").click()
    expect(page.locator("main")).to_contain_text("EVs are prize money")
