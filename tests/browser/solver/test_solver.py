import json
import re
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.fixtures import PHONE

PAGE = "tools/solver/"
# AA always bets, QQ bets and KK calls half the time, and the EVs are 75 and 25.
POLAR = f"{PAGE}#board=Ts3h2h5c9s&oop=AA,QQ&ip=KK&pot=100&stack=100&sizes=all-in&target=0.002"
TURN = f"{PAGE}#board=Ks9s4c2h&oop=99,KQs,A5s,QJs,87s&ip=TT,AKo,KJs,JTs&pot=6.125&stack=20&all_in_at=100"
SAMPLE = Path(__file__).parents[2] / "api/solver/flop-version-1.solve"


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def follow(page, word, headline):
    page.locator(f"[data-action^='{word}']").first.click()
    expect(page.locator(".pn-solver-turn")).to_have_text(headline)


def range_ev(page, seat):
    return float(page.locator(".pn-solver-ranges tbody tr").nth(seat).locator("td").first.inner_text())


def open_file(page, name, content):
    page.locator("input[type=file]").set_input_files({"name": name, "mimeType": "", "buffer": content})


def test_the_example_is_drawn_without_python_and_suits_a_phone(visitor):
    tab = visitor(viewport=PHONE, color_scheme="dark")
    tab.page.add_init_script("window.Worker = class extends EventTarget { postMessage() {} }")
    page = tab.open(PAGE)
    expect(page.locator(".pn-solver-status")).to_contain_text("Solved.")
    page.get_by_role("gridcell", name="KTo").click()
    expect(page.locator(".pn-solver-combos tbody tr")).to_have_count(9)  # A king is on the board.
    expect(page.locator(".pn-solver-distribution canvas")).to_be_visible()
    page.get_by_text("Board, ranges and sizes").click()
    page.locator("summary", has_text="Lock this decision").first.click()
    assert not tab.scrolls_sideways()
    assert tab.accessibility_faults() == []
    button(page, "Go to the answer").click()
    expect(page.locator(".pn-solver-turn")).to_be_in_viewport()


def test_the_closed_form_and_the_reply_to_a_lock(app):
    page = app.open(POLAR)
    app.settle()
    assert (range_ev(page, 0), range_ev(page, 1)) == (75, 25)
    page.get_by_role("gridcell", name="AA").click()
    expect(page.locator(".pn-solver-combos tbody tr").first).to_contain_text(re.compile(r"100%\s+150\.0"))

    follow(page, "all-in", "IP to act")
    page.locator("summary", has_text="Lock this decision").click()
    page.get_by_role("textbox", name="Call, %").fill("60")
    button(page, "Lock and solve").click()
    expect(page.get_by_role("alert")).to_contain_text("add up to 60%")
    button(page, "Always call").click()
    button(page, "Lock and solve").click()
    expect(page.locator(".pn-solver-turn")).to_have_text("IP to act (locked)")
    expect(page.locator("pn-solver")).to_contain_text("OOP 75 → 100")

    link = page.url.removeprefix(app.url)
    app.open("manual/")
    app.open(link)
    expect(page.locator("[data-action=call]")).to_contain_text("100.0%")
    stack = page.get_by_role("textbox", name="Effective stack")
    stack.fill("50")
    expect(page.locator("pn-solver")).to_contain_text("or unlock it")
    stack.fill("100")
    page.get_by_role("button", name="Unlock").click()
    expect(page.locator("[data-action=call]")).to_contain_text("50.0%")


def test_seats_name_the_players_and_an_absent_hand_has_no_strategy(app):
    page = app.open(f"{POLAR}&oop_seat=BB&ip_seat=BTN")
    app.settle()
    follow(page, "all-in", "BTN to act")
    expect(button(page, "BB all-in 100")).to_be_visible()
    page.get_by_role("gridcell", name="72o").click()
    expect(page.locator(".pn-solver-grid p", has_text="72o")).to_have_text("72o not in the range")
    page.get_by_role("textbox", name="IP seat").fill("CO")
    expect(page.locator(".pn-solver-turn")).to_have_text("CO to act")


def test_walking_to_the_river_by_keyboard_and_back(app):
    page = app.open(TURN)
    app.settle()
    follow(page, "check", "IP to act")
    page.keyboard.press("Enter")  # The focus is still on Check.
    expect(page.locator(".pn-solver-turn")).to_have_text("Pick the river")
    expect(page.locator(".pn-solver-turn")).to_be_focused()
    expect(page.locator("pn-solver-node [data-card=As] b")).to_be_visible()
    expect(page.locator("pn-solver-node [data-card=Ks]")).to_be_disabled()
    assert app.accessibility_faults() == []
    page.locator("pn-solver-node [data-card=As]").click()
    expect(page.locator(".pn-solver-table .pn-card")).to_have_count(5)
    assert range_ev(page, 0) + range_ev(page, 1) == pytest.approx(6.125, abs=0.011)

    cells = page.locator("pn-solver-node .pn-grid td.mixed:not([style*='weight: 100%'])")
    expect(cells).not_to_have_count(0)
    page.get_by_label("Fill every cell").check()
    expect(cells).to_have_count(0)

    button(page, "Set").click()
    expect(page.locator("pn-solver-node .pn-grid td:not(.absent)")).to_have_text(["99"])
    button(page, "IP check").click()
    expect(page.locator(".pn-solver-turn")).to_have_text("IP to act")
    assert page.url.endswith("line=check")


def test_a_link_without_a_board_asks_for_one_and_bad_sizes_are_named_in_place(app):
    page = app.open(TURN.replace("board=Ks9s4c2h&", ""))
    expect(page.get_by_text("Choose a board")).to_be_visible()
    expect(page.get_by_role("alert")).to_have_count(0)
    for card in "Ks", "9s", "4c", "2h", "7d":
        page.locator(f"pn-card-field [data-card='{card}']").click()
    expect(page.locator(".pn-solver-table")).to_contain_text("Pot 6.13")
    expect(page.locator(".pn-solver-table .pn-card")).to_have_count(5)

    sizes = page.get_by_role("textbox", name="River bets")
    sizes.fill("50%, 0")
    expect(page.locator(".pn-field", has=sizes)).to_contain_text('the size "0" must be more than zero')
    expect(sizes).to_have_value("50%, 0")
    sizes.fill("2bb, 200%")
    expect(page.locator("[data-action]")).to_contain_text(["Bet 12.25", "Bet 2", "Check"])


def test_a_flop_shows_its_memory_first_then_stops_and_goes_on(app):
    page = app.open(
        f"{PAGE}#board=Qs8s3s&oop=88-QQ,AJs+,KQs,AKo&ip=QQ+,AKs,A5s,AQo+&pot=20&stack=90&target=0.001"
        "&all_in_at=100"
    )
    expect(page.locator("pn-solver .pn-figures")).to_contain_text("Memory needed")
    button(page, "Solve").click()
    expect(page.locator("[data-action=check]")).to_be_visible()
    button(page, "Stop").click()
    status = page.locator(".pn-solver-status")
    expect(status).to_contain_text("Stopped.")
    stopped = status.inner_text()

    follow(page, "check", "IP to act")
    app.settle()
    assert status.inner_text() == stopped
    button(page, "Go on").click()
    error = re.search(r"[\d.]+%", stopped)[0]
    expect(status).not_to_contain_text(error)
    button(page, "Stop").click()
    expect(status).to_contain_text("Stopped.")
    assert float(re.search(r"([\d.]+)%", status.inner_text())[1]) < float(error[:-1])


def test_a_flop_that_does_not_fit_offers_cuts_and_the_command(app):
    page = app.open(f"{PAGE}#board=Ks9d4c&oop=30%25&ip=25%25&pot=5.5&stack=97.5")
    expect(button(page, "Solve")).to_be_visible()
    page.locator("pn-solver").get_by_text("Accuracy and memory").click()
    page.get_by_label("Memory limit").select_option("160 MB")
    expect(page.get_by_role("alert")).to_contain_text("the limit is 160 MB")
    expect(page.locator("pn-solver pre")).to_have_text(
        "pocketnash solve spot.json --target 0.5 --save spot.solve"
    )
    with page.expect_download() as download:
        button(page, "Download spot.json").click()
    estimate = app.call("solver.estimate", json.loads(download.value.path().read_text()))
    expect(page.get_by_role("alert")).to_contain_text(f"about {estimate['least_mb']:,.0f} MB")
    page.get_by_role("button", name=re.compile("Make th")).click()
    expect(button(page, "Solve")).to_be_visible()
    page.get_by_label("Memory limit").select_option("Automatic")
    assert "memory" not in page.url


def test_a_touch_screen_keeps_a_phones_limit_whatever_a_link_says(visitor):
    tab = visitor(has_touch=True, is_mobile=True)
    spot = "board=Ks9d4c&oop=30%25&ip=25%25&pot=5.5&stack=97.5&memory_mb=1500"
    page = tab.open(f"{PAGE}#{spot}")
    expect(page.get_by_role("alert")).to_contain_text("the limit is 160 MB", timeout=60_000)
    tab.open(f"train/#drill=solved&{spot}")
    expect(page.locator("main")).to_contain_text("the limit is 160 MB")


def test_a_solve_is_saved_and_reopened_and_a_damaged_file_changes_nothing(app):
    page = app.open(TURN)
    app.settle()
    actions = page.locator("[data-action]").all_text_contents()
    with page.expect_download() as download:
        button(page, "Save solve").click()
    assert download.value.suggested_filename == "Ks9s4c2h.solve"
    content = download.value.path().read_bytes()

    app.open(POLAR)
    app.settle()
    open_file(page, "<b>cut.solve", content[:-100])
    expect(page.get_by_role("alert")).to_contain_text("<b>cut.solve was not opened.")
    assert page.url.endswith(POLAR)
    assert range_ev(page, 0) == 75
    follow(page, "all-in", "IP to act")
    expect(page.get_by_role("alert")).to_have_count(0)

    open_file(page, "turn.solve", content)
    expect(page.locator(".pn-solver-status")).to_contain_text("Saved solve.")
    expect(page.locator("[data-action]")).to_have_text(actions)
    expect(page.get_by_role("textbox", name="Pot", exact=True)).to_have_value("6.125")
    button(page, "Reset").click()
    expect(page.locator(".pn-solver-status")).to_contain_text("Solved.")
    assert "file=" not in page.url


def test_the_commands_file_opens_and_its_river_is_solved_again(app):
    page = app.open(PAGE)
    open_file(page, SAMPLE.name, SAMPLE.read_bytes())
    expect(page.locator(".pn-solver-status")).to_contain_text("Saved solve.")
    for street, card in ("turn", "2d"), ("river", "7h"):
        follow(page, "check", "IP to act")
        follow(page, "check", f"Pick the {street}")
        page.locator(f"pn-solver-node [data-card='{card}']").click()
        expect(page.locator(".pn-solver-turn")).to_have_text("OOP to act")
    expect(page.locator("pn-solver")).to_contain_text("The file ends before the river")
