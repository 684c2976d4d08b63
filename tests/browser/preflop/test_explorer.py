from playwright.sync_api import expect

from pycore import api
from tests.browser.fixtures import PHONE
from tests.browser.study.page import heading_of, open_tab, press


def test_walking_a_line_to_the_flop(app):
    page = app.open("tools/preflop/#stack=100")
    app.settle()
    heading = heading_of(page)
    expect(heading).to_have_text("LJ first in")
    press(page, "CO", "Open 2.5")
    expect(heading).to_have_text("BTN facing an open")
    press(page, "BB", "3-bet 11")
    expect(heading).to_have_text("CO facing a 3-bet")
    assert page.url.endswith("#stack=100&line=fold,fold,raise,fold,fold,raise")

    call = api.call("preflop.node", {"line": "f f r f f r"})["actions"][1]
    page.get_by_role("gridcell", name="JJ", exact=True).click()
    expect(page.locator(".pn-detail")).to_contain_text(f"Call {call['freq']['JJ']:.0%}, EV +")
    open_tab(page, "Ranges")
    page.locator(".pn-range-head:has-text('Call') + .pn-range-text button").click()
    assert page.evaluate("navigator.clipboard.readText()") == call["text"]

    press(page, "CO", "Call")
    expect(heading).to_have_text("Flop: BB vs CO")
    blind, cutoff = (
        hands["text"] for hands in api.call("preflop.explore", {"line": "f f r f f r c"})["ranges"]
    )
    open_tab(page, "Hands")
    fields = "link => Object.fromEntries(new URLSearchParams(link.hash.slice(1)))"
    solver = page.get_by_role("link", name="Open in the solver").evaluate(fields)
    seats = {"oop_seat": "BB", "ip_seat": "CO"}
    assert solver == {"oop": blind, "ip": cutoff, "pot": "22.5", "stack": "89", **seats}
    assert page.get_by_role("link", name="equity calculator").evaluate(fields) == {"p1": blind, "p2": cutoff}

    press(page, "CO", "Call")
    expect(heading).to_have_text("CO facing a 3-bet")
    page.get_by_role("combobox", name="Game").select_option("Spin, 3 seats")
    expect(heading).to_have_text("BTN first in")
    press(page, "BTN", "Open 2")
    press(page, "BB", "3-bet")
    expect(heading).to_have_text("BTN facing a 3-bet")
    page.get_by_role("combobox", name="Stacks").select_option("10 bb")
    expect(heading).to_have_text("BTN facing an all-in")


def test_a_missing_line_is_kept_and_the_actions_are_listed(app):
    page = app.open("tools/preflop/#stack=100&line=fold,<b>limp")
    app.settle()
    expect(page.get_by_role("alert")).to_contain_text("The actions there are fold, call, raise and all-in.")
    open_tab(page, "Save")
    expect(page.get_by_role("textbox", name="The line")).to_have_value("fold,<b>limp")
    page.get_by_role("button", name="Start the line again").click()
    expect(heading_of(page)).to_have_text("LJ first in")


def test_a_chart_is_edited_into_a_table_and_takes_a_size_that_it_lacks(app):
    page = app.open("tools/preflop/#game=spin-2-12")
    app.settle()
    expect(heading_of(page)).to_have_text("SB first in")
    page.get_by_role("button", name="Edit table").click()
    page.get_by_role("textbox", name="SB stack").fill("11")
    expect(page.locator(".pn-study-source")).to_contain_text("Heads-up, 11 to 12 bb")
    app.settle()
    open_tab(page, "Sizes")
    page.get_by_role("textbox", name="Raise to").fill("3,5")
    page.keyboard.press("Enter")
    expect(page.locator(".pn-study-details")).to_contain_text("Not on the menu: SB: Open to 3.5.")
    page.get_by_role("button", name="Add it and solve again").click()
    expect(page.locator(".pn-turns").get_by_role("button", name="Open 3.5")).to_contain_text("%")
    app.settle()
    expect(heading_of(page)).to_have_text("BB facing an open")
    assert "add=raise:3.5" in page.url
    open_tab(page, "Hands")
    assert "stacks=11,12" in page.get_by_role("link", name="Push/fold here").get_attribute("href")


def test_a_lock_by_shares_or_by_hands_shows_the_replies_beside_the_unlocked_ones(app):
    page = app.open("tools/preflop/#game=spin-2-8&line=all-in&lock==all-in 100%")
    app.settle()
    changes = page.get_by_role("group", name="What changes")
    expect(changes).to_contain_text("Unlocked")
    press(page, "SB", "SB")
    expect(changes.get_by_role("row", name="All-in")).to_contain_text("100.0%")
    open_tab(page, "Lock")
    page.get_by_role("button", name="By hands").click()
    page.get_by_role("group", name="Hands that").get_by_role("button", name="All-in").click()
    page.get_by_role("textbox", name="All-in with").fill("22+")
    page.get_by_role("button", name="Lock and solve").click()
    app.settle()
    expect(changes.get_by_role("row", name="All-in").locator("b")).to_have_text("5.9%")
    open_tab(page, "Hands")
    assert "drill=preflop&game=spin-2-8&lock=" in page.get_by_role("link", name="Drill").get_attribute("href")
    open_tab(page, "Lock")
    page.get_by_role("button", name="Unlock SB first in").click()
    open_tab(page, "Compare")
    expect(page.locator("pn-compare")).to_contain_text("then stands beside")
    expect(changes).to_have_count(0)


def test_the_explorer_suits_a_phone(app):
    app.page.set_viewport_size(PHONE)
    page = app.open("tools/preflop/#stack=100&line=fold,fold,fold,raise,fold,raise&view=call&simple=1")
    app.settle()
    expect(page.locator("pn-study h2")).to_have_text("BTN facing a 3-bet")
    expect(page.locator(".pn-grid td.heat").first).to_be_visible()
    expect(page.locator(".pn-simple-cost")).to_contain_text("bb/100")
    assert not app.scrolls_sideways()
    assert app.accessibility_faults() == []


def test_a_saved_spot_opens_in_view_and_trains_its_seat(app):
    app.page.set_viewport_size(PHONE)
    page = app.open("tools/preflop/#game=spin-2-8&line=all-in")
    expect(heading_of(page)).to_have_text("BB facing an all-in")
    open_tab(page, "Save")
    page.get_by_text("Saved spots").click()
    page.get_by_role("textbox", name="Save as").fill("Short spin")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Reset").click()
    expect(heading_of(page)).to_have_text("BB facing an open")
    open_tab(page, "Save")
    page.get_by_text("Saved spots").click()
    page.get_by_role("button", name="Short spin", exact=True).click()
    expect(heading_of(page)).to_have_text("BB facing an all-in")
    expect(heading_of(page)).to_be_in_viewport()
    open_tab(page, "Hands")
    link = page.get_by_role("link", name="Drill").get_attribute("href")
    assert link.endswith("#drill=preflop&game=spin-2-8&seat=BB")


def test_charts_work_without_javascript(visitor):
    tab = visitor(java_script_enabled=False, viewport=PHONE)
    page = tab.page
    page.goto(tab.url + "charts/six-max/")
    page.get_by_role("link", name="BB at 20 bb").click()
    shown = page.locator(".pn-decision:visible")
    expect(shown.locator("h2")).to_have_text("BB vs LJ open")
    page.get_by_text("SB limp", exact=True).click()
    expect(shown.locator("h2")).to_have_text("BB vs SB limp")
    expect(shown.locator(".pn-grid td")).to_have_count(169)


def test_a_chart_keeps_its_spot_across_depths_and_leads_to_the_explorer(app):
    app.page.set_viewport_size(PHONE)
    page = app.open("charts/six-max/100bb/co/#spot=vs-3-bet&vs-3-bet=sb")
    assert not app.scrolls_sideways()
    assert app.accessibility_faults() == []
    page.get_by_role("link", name="40", exact=True).click()
    expect(page.locator("h1")).to_contain_text("CO at 40 bb")
    expect(page.locator(".pn-decision:visible h2")).to_have_text("CO vs SB 3-bet")
    page.get_by_role("link", name="Walk this line").click()
    expect(page.locator("pn-study h2")).to_have_text("CO facing a 3-bet")
