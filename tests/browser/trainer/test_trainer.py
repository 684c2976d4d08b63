"""The Train page: whole hands in every drill, and what is saved of them."""

import json
import math
import re

import pytest
from playwright.sync_api import expect

from benchmarks.browser import serving
from pycore import api
from tests.browser.fixtures import PHONE
from tests.browser.test_offline import wait_until_saved

AT_REST = "pn-play:is([data-phase=deciding], [data-phase=paused], [data-phase=over], [data-phase=failed])"
SOLVED = "board=Ks9s4c2h&oop=99,KQs,A5s,QJs&ip=TT,AKo,KJs&pot=6&stack=20"
DRILLS = {
    "pushfold": "players=3&stack=8&payouts=65,35",
    "preflop": "stack=100&level=standard",
    "postflop": "spot=100bb-btn-bb-3bet&flops=solved",
    "solved": SOLVED,
    "full": "stack=100&seat=BB",
}
STORED = """async () => {
    const result = (request) => new Promise((done) => request.onsuccess = () => done(request.result));
    const [{ name }] = await indexedDB.databases();
    const database = await result(indexedDB.open(name));
    const hands = await result(database.transaction("played").objectStore("played").getAll());
    database.close();
    return hands;
}"""


def start(tab, link, seed=1):
    """Play waits after every decision, so that each can be looked at."""
    tab.page.emulate_media(reduced_motion="reduce")
    tab.open("train/").get_by_label("Pause after good decisions too").check()
    tab.page.evaluate("sessionStorage.removeItem('pocketnash.hand')")
    page = tab.open(f"train/#{link}&seed={seed}")
    expect(page.locator(AT_REST)).to_have_attribute("data-phase", "deciding", timeout=90_000)
    return page


def play_hand(page):
    """Checks or calls down, or else goes all in. Returns the hand as it was stored."""
    decisions = 0
    while (phase := page.locator(AT_REST).get_attribute("data-phase")) != "over":
        assert phase != "failed", page.locator(".pn-prompt").inner_text()
        if phase == "paused":
            page.get_by_role("button", name="Continue").click()
        else:
            page.locator("[data-option]:not([data-option=fold])").first.click()
            expect(page.locator(".pn-grade")).to_contain_text(re.compile("Source|Off-tree"))
            decisions += 1
    hand = page.evaluate(STORED)[-1]
    assert (hand["over"], len(hand["decisions"])) == (True, decisions)
    return hand


def play_drills(tab, names):
    for name in names:
        hand = play_hand(start(tab, f"drill={name}&{DRILLS[name]}"))
        assert hand["drill"]["drill"] == name
        if name != "preflop":
            assert sum(player["net"] for player in hand["players"]) == pytest.approx(hand.get("pot", 0))
        last = api.call("replay.scenes", {"record": hand})["scenes"][-1]
        stacks = [float(text) for text in tab.page.locator(".pn-stack").all_inner_texts()]
        assert sorted(stacks) == pytest.approx(sorted(seat["stack"] for seat in last["seats"]), abs=0.06)


def test_a_whole_hand_from_a_library_flop(app):
    play_drills(app, ["postflop"])


def test_a_whole_hand_in_every_drill_with_the_server_stopped(site, visitor):
    with serving(site) as server:
        tab = visitor(server.url, service_workers="allow", viewport=PHONE)
        wait_until_saved(tab.open(""))
    tab.page.context.set_offline(True)
    tab.page.goto(tab.url + "train/")
    play_drills(tab, DRILLS)
    # The library's packs are saved only on request, so the engine has taken those flops.
    tab.faults[:] = [fault for fault in tab.faults if not re.search("fetching the script|net::ERR", fault)]


def test_one_tap_deals_and_a_phone_shows_the_table_and_the_buttons_together(app):
    app.page.set_viewport_size(PHONE)
    page = app.open("train/")
    assert app.accessibility_faults() == []
    page.locator("[data-drill=preflop] > a").click()
    page.locator("[data-phase=deciding]").wait_for()
    for part in (".pn-scene", ".pn-offers"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    expect(page.locator(".pn-seat")).to_have_count(6)
    page.go_back()
    expect(page.locator(".pn-drill")).to_have_count(4)


def test_the_verdict_shows_what_python_answers(app):
    app.page.set_viewport_size(PHONE)
    page = start(app, "drill=postflop&spot=100bb-btn-bb-3bet&flops=solved&dice=1")
    request = {"drill": "postflop", "spot": "100bb-btn-bb-3bet", "flops": "solved", "dice": "1", "seed": 1}
    question = api.call("trainer.play", request)["question"]
    expect(page.locator(".pn-roll")).to_have_text(f"Dice {question['roll']}")
    page.keyboard.press("2")
    offer = question["offers"][1]
    expect(page.locator(".pn-grade-name")).to_have_text(offer["grade"]["grade"])
    for row, option in zip(
        page.locator(".pn-options tbody tr").all(), offer["decision"]["options"], strict=True
    ):
        shown = row.get_by_role("cell").filter(has_text="%").inner_text()
        assert int(shown.removesuffix("%")) == math.floor(100 * option["freq"] + 0.5)
        expect(row).to_contain_text(f"{abs(option['ev']):.2f}")
    page.keyboard.press("w")
    expect(page.locator("pn-verdict .pn-grid td")).to_have_count(169)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert app.accessibility_faults() == []
    assert not app.scrolls_sideways()
    page.get_by_role("link", name="Learn:").click()
    expect(page).to_have_url(re.compile(f"learn/{offer['decision']['concept']}/"))


def test_a_reload_keeps_the_decisions_and_the_tally_and_a_miss_comes_back(visitor):
    tab = visitor()
    link = {"drill": "preflop", "situation": "first in"}
    folds = (api.call("trainer.play", link | {"seed": seed})["question"]["offers"][0] for seed in range(99))
    seed = next(seed for seed, fold in enumerate(folds) if fold["freq"] == 0)
    page = start(tab, "drill=preflop&situation=first in", seed)
    held = page.locator(".pn-seat.hero .pn-cards").inner_text()
    page.keyboard.press("f")
    expect(page.locator(".pn-grade-name")).to_have_text("Blunder")
    page.locator("[data-phase=over]").wait_for()
    [hand] = page.evaluate(STORED)
    page.reload()
    expect(page.locator(".pn-tally")).to_contain_text("0 of 1 right", timeout=90_000)

    start(tab, f"drill=spot&hand={hand['key']}&at={hand['decisions'][0]['at']}")
    assert page.locator(".pn-seat.hero .pn-cards").inner_text() == held

    page.clock.set_fixed_time((hand["time"] + 40 * 86_400_000) / 1000)
    tab.open("train/").get_by_role("link", name="Review 1 missed spot").click()
    page.locator("[data-phase=deciding]").wait_for()
    assert page.locator(".pn-seat.hero .pn-cards").inner_text() == held
    page.keyboard.press("r")
    page.locator("[data-phase=over]").wait_for()
    page.keyboard.press("Space")
    expect(page.locator(".pn-prompt")).to_have_text("That was the last spot of this review.")
    assert page.evaluate(STORED)[-1]["decisions"][0]["again"] is True


def test_a_hand_goes_on_after_a_lesson_and_after_a_reload(visitor):
    tab = visitor()
    page = start(tab, f"drill=postflop&{DRILLS['postflop']}&seat=oop")
    page.keyboard.press("c")
    page.get_by_role("button", name="Continue").click()
    page.locator("[data-phase=deciding]").wait_for()
    table, verdict = (page.locator(part).inner_text() for part in ("pn-table", "pn-verdict"))
    page.get_by_role("link", name="Learn:").click()
    expect(page.locator("pn-play")).to_have_count(0)
    left = page.evaluate("JSON.parse(sessionStorage['pocketnash.hand'])")
    assert (left["version"], left["value"].keys()) == (1, {"fields", "seed", "place", "key", "time"})
    for come_back in (page.go_back, page.reload):
        come_back()
        page.locator("[data-phase=deciding]").wait_for()
        assert page.locator("pn-table").inner_text() == table
        expect(page.locator("pn-verdict")).to_have_text(verdict, use_inner_text=True)
    page.keyboard.press("c")
    page.locator(AT_REST).wait_for()
    [hand] = page.evaluate(STORED)
    assert len(hand["decisions"]) == 2


def test_a_good_decision_plays_on_by_itself(app):
    request = {"drill": "preflop", "situation": "first in"}
    folds = (
        api.call("trainer.play", request | {"seed": seed})["question"]["offers"][0] for seed in range(99)
    )
    seed = next(seed for seed, fold in enumerate(folds) if fold["freq"] == 1)
    page = app.open(f"train/#drill=preflop&situation=first in&seed={seed}")
    page.get_by_role("button", name="Fold").click()
    page.locator("[data-phase=deciding][data-hands='2']").wait_for()
    expect(page.locator(".pn-grade-name")).to_have_text("Best")


def test_a_failure_to_save_is_shown_and_play_goes_on(app):
    page = start(app, "drill=preflop")
    page.evaluate("""() => {
        window.put = IDBObjectStore.prototype.put;
        IDBObjectStore.prototype.put = () => { throw new DOMException("", "QuotaExceededError"); };
    }""")
    try:
        page.keyboard.press("1")
        expect(page.locator("pn-play [role=alert]")).to_contain_text("could not be saved")
        expect(page.locator(".pn-grade-name")).to_be_visible()
    finally:
        page.evaluate("() => { IDBObjectStore.prototype.put = put; }")


@pytest.mark.parametrize(
    ("path", "title", "seats"),
    [
        ("tools/push-fold/#stacks=4,9,12&payouts=65,35", "Push/fold, 3 players, ICM", 3),
        (f"tools/solver/#{SOLVED}", "Your solved spot", 2),
    ],
)
def test_a_tool_opens_its_spot_as_a_drill(app, path, title, seats):
    app.open(path).locator("[data-phase=done]").wait_for()
    app.page.get_by_role("link", name="Train this").click()
    expect(app.page.locator("pn-play h2")).to_have_text(title)
    expect(app.page.locator(".pn-seat")).to_have_count(seats)


@pytest.mark.parametrize(
    ("link", "message"),
    [
        ("drill=<b>x</b>", '"<b>x</b>" is not one of'),
        ("drill=spot&hand=none&at=2", "not stored on this device"),
    ],
)
def test_a_bad_link_says_why(app, link, message):
    expect(app.open(f"train/#{link}").locator("pn-play [role=alert]")).to_contain_text(message)


def test_drill_settings_stored_in_version_1_set_up_the_menu(app):
    value = {"level": "standard", "dice": True, "pause": False, "drills": {"preflop": {"seat": "BB"}}}
    stored = json.dumps({"version": 1, "value": value})
    app.page.evaluate("text => localStorage.setItem('pocketnash.trainer', text)", stored)
    page = app.open("train/")
    expect(page.get_by_role("button", name="Standard")).to_have_attribute("aria-pressed", "true")
    page.locator("[data-drill=preflop] summary").click()
    page.locator("[data-drill=preflop]").get_by_label("Game").select_option("40")
    page.locator("[data-drill=preflop] > a").click()
    expect(page.locator("pn-play h2")).to_have_text("Preflop, 40 bb")
    expect(page.locator(".pn-seat.hero")).to_have_attribute("data-position", "BB")


def test_a_table_of_the_explorer_is_drilled_for_its_prizes_and_against_its_opponents(app):
    page = start(app, "drill=preflop&stacks=14,9,11&sb=0.5&bb=1&payouts=65,35&styles=BB%3Dcalls")
    expect(page.locator("pn-play")).to_contain_text("Prizes 65 / 35 · BB: calls too much")
    hand = play_hand(page)
    assert hand["drill"]["stacks"] == "14,9,11"
    assert "Prize equity" in hand["decisions"][0]["notes"][0]
