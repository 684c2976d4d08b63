"""Replaying and analysing imported hands. Oracle: the core run natively."""

from playwright.sync_api import expect

from pycore import api
from tests.browser.fixtures import PHONE
from tests.browser.hands.page import (
    CALL,
    DEFENCE,
    LIMPED,
    ROWS,
    SHOVE,
    STATE,
    SUMMARY,
    button,
    choose,
    empty_hands_page,
    paste,
    pause,
    stored,
)
from tests.hands.test_oddities import GG

__all__ = ["empty_hands_page"]  # The fixture `page`.

# As another tab might: deletes the first hand once its block has been read.
_DELETE_WHEN_ASKED = """() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (message, ...rest) {
        if (message.argumentList?.[1]?.value !== "review.hands") return post.call(this, message, ...rest);
        Worker.prototype.postMessage = post;
        indexedDB.open("pocketnash").onsuccess = ({ target: { result: database } }) => {
            const transaction = database.transaction(["imported", "stamps"], "readwrite");
            transaction.objectStore("imported").delete(1);
            transaction.objectStore("stamps").put({ block: 0, stamp: "changed" }, ["imported", 0]);
            transaction.oncomplete = () => { database.close(); post.call(this, message, ...rest); };
        };
    };
}"""
# Notes each request for analysis that a tab sends to Python.
_SPY = """
window.analysed = [];
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, ...rest) {
    const [, endpoint, request] = (message.argumentList ?? []).map(({ value }) => value);
    if (endpoint === "review.hands") {
        const { hands, until } = JSON.parse(request);
        analysed.push(...hands.map(({ record }) => `${until} ${record.key}`));
    }
    return post.call(this, message, ...rest);
};
"""


def test_an_opened_hand_is_graded_at_once_and_replayed_by_key_and_swipe(app, page):
    page.set_viewport_size(PHONE)
    paste(page, f"{LIMPED}\n{DEFENCE}")
    page.locator(f"{ROWS} a").first.click()
    record = api.call("hands.read", {"text": DEFENCE})["hands"][0]
    [decision] = api.call("review.hands", {"hands": [{"record": record}]})["hands"][0]["decisions"]
    [grade] = api.call("review.grades", {"decisions": [decision]})["grades"]
    expect(page.locator(".pn-grade-name")).to_have_text(grade["grade"])
    expect(page.locator(".pn-grade-loss")).to_contain_text(f"{grade['ev_loss']:.2f}".rstrip("0"))
    expect(page.locator(".pn-grade-source")).to_contain_text(grade["source_label"])
    drill = page.get_by_role("link", name="Drill this spot").get_attribute("href")
    assert drill.endswith(f"train/#drill=spot&hand={record['key']}&at={decision['at']}")

    acting = page.locator(".pn-seat.acting")
    page.keyboard.press("ArrowLeft")
    expect(acting).to_have_attribute("data-position", "SB")
    cloth = page.locator(".pn-scene")
    cloth.drag_to(cloth, source_position={"x": 100, "y": 90}, target_position={"x": 220, "y": 95})
    expect(acting).to_have_attribute("data-position", "BTN")
    page.keyboard.press("Shift+ArrowRight")
    expect(acting).to_have_attribute("data-position", "BB")

    page.get_by_role("link", name="Next hand").click()
    page.get_by_role("group", name="Decisions").get_by_role("button", name="river").click()
    expect(page.locator(".pn-grade-flag")).to_contain_text("nuts")
    expect(page.locator(".pn-grade-name")).to_contain_text("Rule of thumb")
    expect(page.locator(".pn-timeline b").last).to_have_text("≈")
    assert not app.scrolls_sideways()
    assert app.accessibility_faults() == []
    page.get_by_role("link", name="The list").click()
    expect(page.locator(f"{ROWS} a").last).to_be_focused()
    expect(page.locator(ROWS).last).to_contain_text("Flagged")
    page.emulate_media(color_scheme="dark")
    button(page, "Filters").click()
    assert not app.scrolls_sideways()
    assert app.accessibility_faults() == []


def test_payouts_and_bounties_regrade_a_hand_and_go_with_it_to_the_calculator(page):
    paste(page, f"{CALL}\n_bounties = [90, 5, 5, 5, 5, 5]")
    page.get_by_role("link", name="Open it").click()
    expect(page.locator(".pn-grade-name")).to_have_text("No grade")
    expect(page.locator("pn-verdict")).to_contain_text("The payoff is missing")
    payouts = page.get_by_role("textbox", name="Payouts")
    payouts.fill("50, abc, -3")
    payouts.press("Enter")
    expect(page.locator("pn-hand .pn-field .pn-error")).to_be_visible()
    # Knocking out the small blind pays more than two prizes.
    payouts.fill("20, 20, 20, 20, 20")
    payouts.press("Enter")
    expect(page.locator(".pn-grade-name")).to_have_text("Best")
    expect(page.locator("pn-hand summary")).to_contain_text("with progressive bounties")
    page.locator("pn-hand").get_by_role("link", name="Push/fold calculator", exact=True).click()
    page.locator("pn-push-fold[data-phase=done]").wait_for()
    assert "stacks=4400,3100,5000,2300,1700,2300" in page.url
    assert "payouts=20,20,20,20,20" in page.url
    assert "bounties=5,5,5,5,90,5&progressive=1" in page.url


def test_a_tournament_gets_its_payouts_and_its_bounty_at_one_hand(app, page):
    page.set_viewport_size(PHONE)
    paste(page, "\n".join(CALL.replace("hand = 2", f"hand = {number}") for number in (1, 2, 3)))
    page.locator(f"{ROWS} a").nth(1).click()
    expect(page.locator("pn-verdict")).to_contain_text("chips")
    page.get_by_text("Graded in chips: give the payouts").click()
    page.get_by_role("textbox", name="Payouts").fill("50, 30, 20")
    left = page.get_by_role("textbox", name="Players left")
    left.fill("2")
    left.press("Enter")
    expect(left).to_have_attribute("aria-invalid", "true")
    left.fill("")
    page.get_by_role("textbox", name="Bounty on each").fill("$5")
    page.get_by_role("combobox", name="Bounties").select_option("fixed")
    button(page, "Grade again").click()
    expect(page.locator("pn-prize-form")).to_contain_text("3 hands will be graded with these payouts")
    expect(page.locator("pn-verdict")).to_contain_text("The bounties count")
    assert [(hand["payouts"], hand["bounty"]) for hand in stored(page)] == [([50, 30, 20], 5)] * 3
    assert not app.scrolls_sideways()


def test_hands_imported_later_get_the_prizes_of_their_tournament_but_not_those_of_one_hand(page):
    def hand(number, tournament):
        return CALL.replace("hand = 2", f"hand = {number}").replace('ment = "1"', f'ment = "{tournament}"')

    for number, is_for_all in (10, True), (20, False):
        paste(page, hand(number, tournament=number))
        page.get_by_role("link", name="Open it").click()
        page.get_by_text("Graded in chips: give the payouts").click()
        page.get_by_role("textbox", name="Payouts").fill("50, 30, 20")
        page.get_by_role("textbox", name="Players left").fill("18")
        page.get_by_role("textbox", name="Bounty on each").fill("5")
        page.get_by_label("The tournament's other hands too").set_checked(is_for_all)
        button(page, "Grade again").click()
        expect(page.locator("pn-prize-form")).to_contain_text("1 hand will be graded")
        page.get_by_role("link", name="The list").click()
    paste(page, "\n".join([hand(11, tournament=10), hand(12, tournament=10), hand(21, tournament=20)]))
    prizes = [[one.get(key) for key in ("payouts", "bounty", "players_left")] for one in stored(page)[2:]]
    assert prizes == [[[50, 30, 20], 5, "18"]] * 2 + [[None] * 3]


def test_the_rake_is_corrected_for_every_hand_of_the_stake(app, page):
    page.set_viewport_size(PHONE)
    paste(page, "\n".join(DEFENCE.replace("hand = 3", f"hand = {number}") for number in (1, 2)))
    page.locator(f"{ROWS} a").first.click()
    expect(page.locator("pn-verdict")).to_contain_text("no rake")
    page.get_by_text("Graded without rake").click()
    rake = page.get_by_role("textbox", name="Rake")
    rake.fill("50")
    rake.press("Enter")
    expect(page.locator("pn-rake-form .pn-error")).to_contain_text("no room takes")
    rake.fill("5")
    page.get_by_role("textbox", name="Cap").fill("3")
    rake.press("Enter")
    expect(page.locator("pn-rake-form")).to_contain_text("2 hands will be graded")
    expect(page.locator("pn-verdict")).to_contain_text("The rake is 5%, up to 3 bb.")
    assert not app.scrolls_sideways()
    rake.fill("")
    rake.press("Enter")
    expect(page.locator("pn-verdict")).to_contain_text("no rake")


def test_analysis_resumes_after_a_reload_on_any_page_and_two_tabs_do_each_hand_once(visitor):
    tab = visitor()
    tab.page.context.add_init_script(_SPY)
    page = tab.open("hands/")
    pause(page)
    folds = [DEFENCE.replace("hand = 3", f"hand = {number}") for number in range(100, 550)]
    choose(page, {"a.phhs": "\n".join([CALL, SHOVE, *folds]).encode()})
    page.locator(SUMMARY).wait_for()
    expect(page.locator(".pn-analysis")).to_contain_text("Paused: 452 hands to grade")
    assert page.evaluate("analysed") == []

    # As if the tab had been closed in the middle of the analysis.
    page.evaluate("key => localStorage[key] = localStorage[key].replace('true', 'false')", STATE)
    other = page.context.new_page()
    for each in (page, other):
        each.goto(tab.url + "manual/")
    page.wait_for_function("key => !JSON.parse(localStorage[key]).value.request", arg=STATE, polling=250)
    asked = page.evaluate("analysed") + other.evaluate("analysed")
    assert len(asked) == len(set(asked)) == 452 + 2
    larger, smaller = (f"river {hand['key']}" for hand in stored(other)[:2])
    assert asked[-2:] == [larger, smaller]
    assert {hand["row"]["stage"] for hand in stored(other)} == {2}


def test_a_hand_deleted_while_its_block_is_graded_stays_deleted(page):
    paste(page, "\n".join(DEFENCE.replace("hand = 3", f"hand = {number}") for number in (1, 2, 3)))
    page.evaluate(_DELETE_WHEN_ASKED)
    button(page, "Resume").click()
    expect(page.locator(".pn-hand-grade", has_text="bb lost")).to_have_count(2)
    assert [hand["record"]["id"] for hand in stored(page)] == ["2", "3"]


def test_a_background_job_rests_while_a_page_waits_for_python(app):
    app.call("ranges.read", {})
    order = app.page.evaluate(
        """async (text) => {
            const order = [];
            const job = (name, background) =>
                pocketnash.call("hands.read", { text }, { background, onStep: () => order.push(name) });
            await Promise.all([job("page", false), job("background", true)]);
            return order;
        }""",
        GG * 210,
    )
    assert order == ["page", "page", "background", "background"]
