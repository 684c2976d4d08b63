"""On a phone, a calculator's grid and what chooses it fit one screen."""

import pytest
from playwright.sync_api import expect

from tests.browser.fixtures import PHONE


@pytest.mark.parametrize("tool", ["push-fold", "three-bet-shove", "range"])
def test_the_grid_is_whole_on_the_first_screen_and_the_explanations_are_behind_a_question_mark(app, tool):
    app.page.set_viewport_size(PHONE)
    page = app.open(f"tools/{tool}/")
    grid, bar = (page.locator(part).first.bounding_box() for part in (".pn-tool .pn-grid", ".pn-bar"))
    assert grid["y"] + grid["height"] <= bar["y"]
    expect(page.locator(".pn-tool").get_by_role("textbox").first).to_be_in_viewport()
    explanation = page.locator(".pn-help h2").first
    expect(explanation).to_be_hidden()
    page.get_by_label("How this tool works").click()
    expect(explanation).to_be_in_viewport()


def test_a_link_to_an_explanation_opens_it(app):
    expect(app.open("tools/range/#what-it-reads").locator("#what-it-reads")).to_be_in_viewport()
