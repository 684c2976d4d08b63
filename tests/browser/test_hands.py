"""The Hands page. Oracles: the dealt hands' own figures, and the core run natively."""

import csv
import io
import json
import shutil
from random import Random

import pytest
from playwright.sync_api import expect

from benchmarks.browser import serving
from pocketnash.site.offline import write_service_worker
from pycore import api
from tests.browser.fixtures import PHONE
from tests.hands.dealing import deal
from tests.hands.reading import read
from tests.hands.test_files import zipped
from tests.hands.test_oddities import GG, STARS
from tests.hands.test_oddities import SAMPLES as SAMPLE_FILES
from tests.hands.writers import WRITERS

SAMPLES = api.call("hands.sample", {})["text"]
SHOVE, CALL, DEFENCE, LIMPED = (f"[{table}" for table in SAMPLES[1:].split("\n[")[:4])
ROWS = ".pn-hand-list li"
SUMMARY = ".pn-import-summary"
STATE = "pocketnash.analysis"

_STORED = """() => new Promise((resolve) => {
    indexedDB.open("pocketnash").onsuccess = ({ target: { result: database } }) => {
        database.transaction("imported").objectStore("imported").getAll().onsuccess = ({ target }) => {
            database.close();
            resolve(JSON.stringify(target.result));
        };
    };
})"""
_ERASE = """() => new Promise((resolve) => {
    indexedDB.deleteDatabase("pocketnash").onsuccess = () => resolve();
})"""
_STORE = """(hand) => new Promise((resolve) => {
    indexedDB.open("pocketnash").onsuccess = ({ target: { result: database } }) => {
        const transaction = database.transaction(["imported", "stamps"], "readwrite");
        transaction.objectStore("imported").put(hand);
        transaction.objectStore("stamps").put({ block: 0, stamp: "sample" }, ["imported", 0]);
        transaction.oncomplete = () => resolve(database.close());
    };
})"""
_DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.querySelector("h1").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""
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


def pause(page):
    state = json.dumps({"version": 1, "value": {"paused": True, "request": ""}})
    page.evaluate("([key, text]) => localStorage.setItem(key, text)", [STATE, state])


@pytest.fixture
def page(app):
    """The Hands page, empty, with the analysis paused."""
    app.call("hands.sample", {})
    app.page.evaluate(_ERASE)
    pause(app.page)
    answer = lambda dialog: dialog.accept()  # noqa: E731
    app.page.on("dialog", answer)
    app.open("hands/").get_by_role("button", name="Choose files").wait_for()
    yield app.page
    app.page.remove_listener("dialog", answer)
    app.open("manual/").evaluate(_ERASE)


def stored(page):
    return json.loads(page.evaluate(_STORED))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def ready_to_import(page):
    if button(page, "Close").count():
        button(page, "Close").click()
    page.locator(".pn-drop, .pn-hand-order").first.wait_for()
    if not page.locator(".pn-drop").count():
        button(page, "Import").click()


def choose(page, files):
    ready_to_import(page)
    chosen = [{"name": name, "mimeType": "text/plain", "buffer": content} for name, content in files.items()]
    page.locator("input[name=files]").set_input_files(chosen)


def paste(page, text):
    ready_to_import(page)
    page.get_by_role("textbox", name="Or paste hands").fill(text)
    button(page, "Import pasted hands").click()
    page.locator(SUMMARY).wait_for()


def dealt(count, form="PokerStars"):
    random = Random(count)
    hands = [deal(random) for _ in range(count)]
    return hands, "\n\n".join(map(WRITERS[form][0], hands))


def exported(page, name):
    with page.expect_download() as download:
        button(page, name).click()
    return download.value.path().read_bytes()


def test_files_zips_folders_drops_and_pastes_are_imported_once(page, tmp_path):
    choose(page, {"a.txt": STARS.encode("utf-16"), "b.zip": zipped({"in/gg.txt": GG, "notes.txt": "hello"})})
    expect(page.locator(SUMMARY)).to_contain_text("Imported 2 hands. 1 skipped.")
    page.get_by_text("What was skipped").click()
    expect(page.locator(f"{SUMMARY} li")).to_contain_text("No hand was found")
    expect(page.locator(f"{SUMMARY} li")).to_contain_text("b.zip/notes.txt, line 1")
    records = api.call("hands.read", {"text": STARS + GG})["hands"]
    assert [hand["record"] for hand in stored(page)] == json.loads(json.dumps(records))

    (tmp_path / "deep").mkdir()
    for name, text in {"deep/a.txt": STARS, "b.phh": SHOVE, ".DS_Store": "x"}.items():
        (tmp_path / name).write_text(text, "utf-8")
    ready_to_import(page)
    page.locator("input[name=folder]").set_input_files(tmp_path)
    expect(page.locator(f"{SUMMARY} b")).to_have_text("Imported 1 hand. 1 was already here.")

    page.evaluate(_DROP, ["c.phhs", f"{SHOVE}\n{CALL}\n{DEFENCE}"])
    expect(page.locator(f"{SUMMARY} b")).to_have_text("Imported 2 hands. 1 was already here.")
    expect(page.locator(ROWS)).to_have_count(5)

    button(page, "Resume").click()
    page.locator(".pn-analysis").wait_for(state="detached")
    expect(page.locator(".pn-hand-grade", has_text="Waiting")).to_have_count(0)


def test_damaged_text_changes_nothing_and_stays_in_its_box(page):
    paste(page, STARS)
    before = stored(page)
    damaged = STARS.replace("Rake €3", "Rake €2") + STARS[:400] + "\n\n" + STARS.replace("Zoë", "Zed")
    paste(page, damaged)
    expect(page.locator(SUMMARY)).to_contain_text("No new hands. 1 was already here. 2 skipped.")
    expect(page.locator(SUMMARY)).to_contain_text("The chips do not add up")
    expect(page.get_by_role("textbox", name="Or paste hands")).to_have_value(damaged)
    assert stored(page) == before


def test_too_large_an_import_is_refused_before_any_hand_is_stored(page, tmp_path):
    with (tmp_path / "big.txt").open("wb") as file:
        file.write(STARS.encode())
        file.truncate(500_000_001)
    page.locator("input[name=files]").set_input_files(tmp_path / "big.txt")
    expect(page.locator(SUMMARY)).to_contain_text("An import may hold 500 MB")
    assert stored(page) == []


def test_a_cancelled_import_keeps_whole_batches_and_can_be_finished(page):
    text = "".join(GG.replace("#", f"#{number}x", 1) for number in range(1600))
    page.evaluate("""() => new MutationObserver((_, observer) => {
        const panel = document.querySelector("pn-import .pn-status");
        if (!/Importing: [1-9]/.test(panel?.textContent)) return;
        observer.disconnect();
        panel.querySelector("button").click();
    }).observe(document.body, { subtree: true, characterData: true })""")
    choose(page, {"a.txt": text.encode()})
    expect(page.locator(SUMMARY)).to_contain_text("Cancelled. Imported")
    kept = len(stored(page))
    assert 0 < kept < 1600
    choose(page, {"a.txt": text.encode()})
    expect(page.locator(SUMMARY)).to_contain_text(
        f"Imported {1600 - kept:,} hands. {kept} were already here."
    )


def test_filters_and_orders_pick_the_right_hands_and_live_in_the_address(app, page):
    hands, text = dealt(70)
    choose(page, {"a.txt": text.encode()})
    expect(page.locator(ROWS)).to_have_count(30)
    button(page, "Show more").click()
    expect(page.locator(ROWS)).to_have_count(60)

    won = [hand for hand in hands if hand.tournament is None and hand.players[hand.hero].net > 0]
    button(page, "Filters").click()
    page.locator("select[name=game]").select_option("cash")
    page.locator("select[name=result]").select_option("won")
    page.locator("select[name=sort]").select_option("win")
    expect(page.locator(ROWS)).to_have_count(len(won))
    biggest = max(hand.players[hand.hero].net / hand.big_blind for hand in won)
    expect(page.locator(".pn-hand-net").first).to_contain_text(f"+{int(biggest)}")
    assert page.url.endswith("#game=cash&result=won&sort=win")

    page.get_by_role("textbox", name="Cards").fill("AKx")
    expect(page.locator(".pn-filters .pn-error")).to_contain_text("AKx")
    aces = sum(max(hand.players[hand.hero].cards) >= 48 for hand in hands)
    for fragment, count in {
        "cards=A2%2B,AA": aces,
        "cards=A2%2B,AA&from=2024-03-09&to=2024-03-09&site=PokerStars": aces,
        "from=2024-03-10": 0,
        "position=BB": sum(hand.hero == (len(hand.players) > 2) for hand in hands),
    }.items():
        app.open(f"hands/#{fragment}")
        expect(page.locator(ROWS)).to_have_count(count)
    page.get_by_role("button", name="Remove the filter Position: BB").click()
    expect(page.locator(ROWS)).to_have_count(30)


def test_exports_hold_the_listed_hands_and_no_formula(page):
    text = STARS.replace("Larkspur II", '=HYPERLINK("x"), <b>y</b>').replace("Zoë", "@Zoë")
    paste(page, text + GG)
    rows = list(csv.DictReader(io.StringIO(exported(page, "Export CSV").decode("utf-8-sig"))))
    assert (rows[0]["table"], rows[0]["hero"]) == ("""'=HYPERLINK("x"), <b>y</b>""", "'@Zoë")
    assert [(row["cards"], row["net"]) for row in rows][1][1] == "3.75"
    assert [hand.players for hand in read(exported(page, "Export PHH"))] == [
        h.players for h in read(text + GG)
    ]

    button(page, "Filters").click()
    page.locator("select[name=site]").select_option("GGPoker")
    expect(page.locator(ROWS)).to_have_count(1)
    assert [hand.site for hand in read(exported(page, "Export PHH"))] == ["GGPoker"]
    button(page, "Delete").click()
    expect(page.get_by_text("No hand passes these filters.")).to_be_visible()
    assert [hand["row"]["site"] for hand in stored(page)] == ["PokerStars"]


@pytest.mark.parametrize("remove", ["Remove sample hands", "Remove them"])
def test_samples_can_be_tried_and_removed_alone(page, remove):
    paste(page, STARS)
    ready_to_import(page)
    button(page, "Try sample hands").click()
    expect(page.locator(ROWS)).to_have_count(1 + len(read(SAMPLES)))
    button(page, remove).click()
    expect(page.locator(ROWS)).to_have_count(1)
    expect(page.locator(ROWS)).to_contain_text("PokerStars")
    expect(page.locator("pn-sample-notice p")).to_have_count(0)


def test_the_player_says_who_the_hero_is_where_the_history_does_not(page):
    paste(page, CALL.replace('_hero = "You"', "").replace("Ash", "<i>Ash</i>"))
    name = page.get_by_role("combobox", name="Your name in these hands")
    name.fill("Nobody")
    name.press("Enter")
    expect(page.get_by_role("alert")).to_have_text('No player in these hands is named "Nobody".')
    name.fill("<i>ash</i>")
    name.press("Enter")
    expect(page.locator(".pn-hand-net")).to_have_text("+8.5 bb")
    page.get_by_text("You play as <i>Ash</i>").click()
    button(page, "Undo").click()
    expect(page.locator(".pn-hand-held")).to_have_text("6 players")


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
    assert not app.scrolls_sideways()
    assert app.accessibility_faults() == []
    page.get_by_role("link", name="The list").click()
    expect(page.locator(f"{ROWS} a").last).to_be_focused()
    expect(page.locator(ROWS).last).to_contain_text("Flagged")
    page.emulate_media(color_scheme="dark")
    button(page, "Filters").click()
    assert not app.scrolls_sideways()
    assert app.accessibility_faults() == []


def test_payouts_regrade_a_tournament_hand_and_go_with_it_to_the_calculator(page):
    paste(page, CALL)
    page.get_by_role("link", name="Open it").click()
    expect(page.locator(".pn-grade-name")).to_have_text("Best")
    page.get_by_text("give the payouts").click()
    payouts = page.get_by_role("textbox", name="Payouts")
    payouts.fill("50, abc, -3")
    payouts.press("Enter")
    expect(page.locator("pn-hand .pn-field .pn-error")).to_be_visible()
    # With five equal prizes for six players, king-nine is no longer worth most of a stack.
    payouts.fill("20, 20, 20, 20, 20")
    payouts.press("Enter")
    expect(page.locator(".pn-grade-name")).not_to_have_text("Best")
    expect(page.locator(".pn-options tr", has_text="Fold")).to_contain_text("100%")
    page.locator("pn-hand").get_by_role("link", name="Push/fold calculator", exact=True).click()
    page.locator("pn-push-fold[data-phase=done]").wait_for()
    assert "stacks=4400,3100,5000,2300,1700,2300" in page.url
    assert "payouts=20,20,20,20,20" in page.url


def test_analysis_resumes_after_a_reload_on_any_page_and_two_tabs_do_each_hand_once(visitor):
    tab = visitor()
    tab.page.context.add_init_script(_SPY)
    page = tab.open("hands/")
    pause(page)
    folds = [DEFENCE.replace("hand = 3", f"hand = {number}") for number in range(100, 550)]
    choose(page, {"a.phhs": "\n".join([SHOVE, *folds]).encode()})
    page.locator(SUMMARY).wait_for()
    expect(page.locator(".pn-analysis")).to_contain_text("Paused: 451 hands to grade")
    assert page.evaluate("analysed") == []

    # As if the tab had been closed in the middle of the analysis.
    page.evaluate("key => localStorage[key] = localStorage[key].replace('true', 'false')", STATE)
    other = page.context.new_page()
    for each in (page, other):
        each.goto(tab.url + "manual/")
    page.wait_for_function("key => !JSON.parse(localStorage[key]).value.request", arg=STATE, polling=250)
    asked = page.evaluate("analysed") + other.evaluate("analysed")
    assert len(asked) == len(set(asked)) == 451 + 1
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


def test_a_hand_stored_by_the_first_release_is_listed_and_replayed(app, page):
    app.open("manual/").evaluate(_STORE, json.loads((SAMPLE_FILES / "stored-1.json").read_text("utf-8")))
    app.open("hands/#grade=2&game=tournament")
    expect(page.locator(ROWS)).to_contain_text("Inaccuracy · 0.28 bb lost")
    page.locator(f"{ROWS} a").click()
    expect(page.locator(".pn-grade-loss")).to_contain_text("0.28 bb")
    expect(page.locator("pn-hand summary")).to_have_text("Payouts: 20 / 20 / 20 / 20 / 20")


def test_hands_are_imported_graded_and_exported_with_the_server_stopped(site, visitor, tmp_path):
    # Chart pages would only make the install slower.
    small = shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns("charts"))
    write_service_worker(small, (small / "sw.js").read_text("utf-8").split("\n", 1)[1])
    with serving(small) as server:
        tab = visitor(server.url, service_workers="allow")
        tab.open("").locator(".pn-offline[data-status=ready]").wait_for(timeout=240_000)
    page = tab.page
    page.context.set_offline(True)
    page.goto(tab.url + "hands/")
    choose(page, {"night.zip": zipped({"a.phh": SHOVE, "b.phh": DEFENCE})})
    page.locator(".pn-hand-grade", has_text="bb lost").nth(1).wait_for()
    assert len(read(exported(page, "Export PHH"))) == 2
    page.locator(f"{ROWS} a").first.click()
    expect(page.locator(".pn-grade-source")).to_contain_text("approximate chart")
    # Asking for a newer version is the one request that cannot be answered.
    tab.faults[:] = [fault for fault in tab.faults if "fetching the script" not in fault]
