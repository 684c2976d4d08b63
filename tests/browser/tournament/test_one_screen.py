"""On a phone, a calculator's grid and what chooses it fit one screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.fixtures import PHONE


def is_grid_whole(page):
    grid, bar = (page.locator(part).first.bounding_box() for part in (".pn-tool .pn-grid", ".pn-bar"))
    return grid["y"] + grid["height"] <= bar["y"]


@pytest.mark.parametrize("tool", ["push-fold", "three-bet-shove", "range"])
def test_the_grid_is_whole_on_the_first_screen_and_the_explanations_are_behind_a_question_mark(app, tool):
    app.page.set_viewport_size(PHONE)
    page = app.open(f"tools/{tool}/")
    assert is_grid_whole(page)
    expect(page.locator(".pn-tool").get_by_role("textbox").first).to_be_in_viewport()
    explanation = page.locator(".pn-help h2").first
    expect(explanation).to_be_hidden()
    page.get_by_label("How this tool works").click()
    expect(explanation).to_be_in_viewport()


def test_so_is_the_solvers_and_that_of_nine_seats_with_the_most_to_choose_from(app):
    app.page.set_viewport_size(PHONE)
    assert is_grid_whole(app.open("tools/solver/"))
    page = app.open(f"tools/push-fold/#stacks={'10,' * 8}10&seat=SB&vs=UTG&rounds=50&bunching=0")
    expect(page.locator(".pn-verdict h2")).to_contain_text("SB calls UTG")
    expect(page.get_by_role("group", name="Caller")).to_be_visible()
    assert is_grid_whole(page)


def test_a_link_to_an_explanation_opens_it(app):
    expect(app.open("tools/range/#what-it-reads").locator("#what-it-reads")).to_be_in_viewport()
