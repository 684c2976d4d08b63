"""The reasons in a verdict, on the narrowest phone. Oracle: the core run natively."""

from playwright.sync_api import expect

from pycore import api
from tests.browser.hands.page import DEFENCE, ROWS, empty_hands_page, paste
from tests.browser.trainer.test_trainer import start

__all__ = ["empty_hands_page"]  # The fixture `page`.

NARROW = {"width": 320, "height": 568}


def test_the_trainer_shows_the_reasons_with_the_grade(app):
    app.page.set_viewport_size(NARROW)
    page = start(app, "drill=preflop&stack=100&seat=BB&level=casual")
    request = {"drill": "preflop", "stack": "100", "seat": "BB", "seed": 1}
    offer = api.call("trainer.play", request)["question"]["offers"][-1]
    page.locator("[data-option]").last.click()
    page.locator(".pn-grade").wait_for()
    assert page.locator(".pn-reasons").all_inner_texts() == [offer["why"]]
    assert not app.scrolls_sideways()


def test_the_replayer_works_out_the_reasons_of_a_stored_decision(app, page):
    page.set_viewport_size(NARROW)
    paste(page, DEFENCE)
    page.get_by_role("link", name="Open it").or_(page.locator(f"{ROWS} a")).first.click()
    record = api.call("hands.read", {"text": DEFENCE})["hands"][0]
    [decision] = api.call("review.hands", {"hands": [{"record": record}]})["hands"][0]["decisions"]
    why = api.call("reasons.verdict", {"decision": decision})["why"]
    assert "%" in why
    expect(page.locator(".pn-reasons[aria-busy=false]")).to_have_text(why)
    assert not app.scrolls_sideways()
