"""The database and its backup. The samples are as their first release wrote them: never change them."""

import gzip
import json

import pytest
from playwright.sync_api import expect

from tests.browser.fixtures import PHONE
from tests.trainer.history import backups
from tests.trainer.history.backups import SAMPLE, SAMPLES, backup, entries_of, erase, export, restore
from tests.trainer.history.records import decision, hands

HELD = "This browser holds 6 trainer hands, 1 reviewed spot, 2 puzzles and 2 imported hands."
NOTHING = "This browser holds no hands or puzzles yet."
PLAIN = gzip.decompress(SAMPLE.read_bytes())

_CREATE = """({ name, version, stores }) => new Promise((resolve, reject) => {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
        for (const [store, { autoIncrement, indexes, entries }] of Object.entries(stores)) {
            const made = request.result.createObjectStore(store, { autoIncrement });
            for (const index of indexes) made.createIndex(index, index, { unique: true });
            for (const [key, value] of entries) made.put(value, key);
        }
    };
    request.onsuccess = () => resolve(request.result.close());
    request.onerror = () => reject(request.error);
})"""
# As a tab does that the browser has frozen: it keeps its connection, and answers nothing.
_HOLD = """() => new Promise((resolve) => {
    indexedDB.open("pocketnash").onsuccess = ({ target }) => resolve(void (window.held = target.result));
})"""
_UNTIL_DIGESTS = """(count) => new Promise((resolve, reject) => {
    setTimeout(() => reject(new Error("No digests were made.")), 90_000);
    indexedDB.open("pocketnash").onsuccess = function look({ target: { result: database } }) {
        database.transaction("digests").objectStore("digests").count().onsuccess = ({ target }) => {
            if (target.result >= count) resolve(database.close());
            else setTimeout(look, 50, { target: { result: database } });
        };
    };
})"""


@pytest.fixture
def page(app):
    page = app.open("settings/")
    erase(page)
    yield page
    erase(app.open("settings/"))


def held(page):
    return page.locator(".pn-held")


def played(count, first=0):
    return [["played", hand] for hand in hands([decision()] * count, first=first)]


def test_the_first_database_still_opens(visitor):
    tab = visitor()
    tab.open("manual/").evaluate(_CREATE, json.loads((SAMPLES / "database-1.json").read_text()))
    expect(held(tab.open("settings/"))).to_have_text(HELD)
    stored = [entry for entry in entries_of(SAMPLE) if entry[0] != "local"]
    assert entries_of(export(tab.page)) == stored
    page = tab.open("train/history/")
    tab.settle()
    expect(page.locator(".pn-past li")).to_have_count(6)
    expect(page.locator(".pn-scores")).to_contain_text("5 decisions")
    page.locator(".pn-past a").first.click()
    expect(page.locator(".pn-grade-name")).to_be_visible()


def test_an_old_tab_that_holds_the_database_is_named_and_waited_for(visitor):
    tab = visitor()
    old = tab.page.context.new_page()
    old.goto(tab.open("manual/").url)
    old.evaluate(_CREATE, json.loads((SAMPLES / "database-1.json").read_text()))
    old.evaluate(_HOLD)
    page = tab.open("settings/")
    expect(page.locator(".pn-toasts")).to_contain_text("Close your other tabs")
    old.close()
    expect(held(page)).to_have_text(HELD)


def test_notes_and_tournaments_are_restored_with_nothing_lost_and_erased(page):
    def note(text, *tags):
        return ["notes", {"key": "hand 1", "text": text, "tags": list(tags)}]

    tournament = ["tournaments", {"key": "PokerStars 7"}]
    assert restore(page, backup([tournament, note("Thin", "Bluff")])) == "Added 1 tournament and 1 note."
    restore(page, backup([note("Thin value", "bluff")]))
    other = backup([tournament, note("Ask Sam", "Review")])
    assert restore(page, other) == "Added 1 note. 1 record was here already."
    assert restore(page, other) == "This browser already has everything in that backup."
    assert entries_of(export(page)) == [tournament, note("Thin value\nAsk Sam", "Bluff", "Review")]
    erase(page)
    assert entries_of(export(page)) == []


def test_the_first_backup_restores_everything_once_and_erases(visitor):
    tab = visitor()
    # Python never starts, or the analysis could grade the restored hands again before they are exported.
    tab.page.context.route("**/worker.js", lambda route: route.fulfill(content_type="text/javascript"))
    page = tab.open("settings/")
    assert restore(page, SAMPLE).startswith(
        "Added 6 trainer hands, 1 reviewed spot, 2 puzzles, 2 imported hands and"
    )
    expect(page.locator("input[value=blend]")).to_be_checked()
    expect(page.get_by_role("slider")).to_have_value("35")
    assert restore(page, SAMPLE) == "This browser already has everything in that backup."
    exported = entries_of(export(page))
    assert sorted(exported, key=str) == sorted(entries_of(SAMPLE), key=str)
    assert erase(page) == "Everything was erased."
    expect(held(page)).to_have_text(NOTHING)
    expect(page.locator("input[value=default]")).to_be_checked()
    assert entries_of(export(page)) == []


def test_merging_keeps_whichever_is_further_on(page):
    def state(actions, reviewed, fields):
        spots = {"version": 1, "value": [{"kind": "spot", "name": "Bubble", "fields": fields}]}
        return [
            ["local", {"key": "saved", "text": json.dumps(spots)}],
            ["played", played(1)[0][1] | {"actions": [0] * actions, "over": False}],
            ["reviews", {"key": "hand-0 5", "time": reviewed, "streak": reviewed}],
        ]

    for entries in (
        state(2, 5, {"a": "1"}),
        state(3, 4, {"a": "2"}),
        state(3, 4, {"a": "2"}),
        state(1, 1, {"a": "1"}),
    ):
        restore(page, backup(entries))
    kept = dict(entries_of(export(page)))
    assert (len(kept["played"]["actions"]), kept["reviews"]["streak"]) == (3, 5)
    spots = json.loads(kept["local"]["text"])["value"]
    assert [(spot["name"], spot["fields"]["a"]) for spot in spots] == [
        ("Bubble", "1"),
        ("Bubble (backup)", "2"),
    ]


def test_a_damaged_or_newer_file_changes_nothing_and_says_why(page):
    packed, lines = SAMPLE.read_bytes(), PLAIN.splitlines(keepends=True)
    for content, cause in [
        (b"", "is empty"),
        (b"PokerStars Hand #1: Hold'em No Limit", "not a Pocket Nash backup"),
        (packed[:-20], "cut short"),
        (packed[:-6] + bytes([packed[-6] ^ 1]) + packed[-5:], "cannot be unpacked"),
        (b"".join(lines[:-1]), "stops before its end"),
        (b"".join(lines[:3] + lines[4:]), "added or removed"),
        (b"".join([*lines[:4], lines[4][:50], *lines[5:]]), "line 5 cannot be read"),
        (PLAIN.replace(b'"streak":1', b'"streak":2'), "content has changed"),
        (PLAIN + PLAIN, "after its end"),
        (backup(played(600))[:-5], "cannot be read"),
        (backup(played(1), backups.HEAD | {"version": 3}), "newer release"),
        (backup([*played(1), ["played", {"key": "x", "version": 2}]]), "newer release"),
        (backup([*played(1), ["folders", {"key": "x"}]]), "unknown kind"),
        (backup([*played(1), ["notes", {"key": "x", "text": "a"}]]), "notes cannot be read"),
    ]:
        said = restore(page, content)
        assert cause in said
        assert said.endswith("Nothing was changed.")
    assert entries_of(export(page)) == []


def test_a_backup_that_was_unpacked_and_saved_again_is_read(page):
    restore(page, b"\xef\xbb\xbf" + PLAIN.replace(b"\n", b"\r\n") + b"\r\n")
    expect(held(page)).to_have_text(HELD)


def test_a_restore_grades_its_full_blocks_before_any_report_is_opened(page):
    restore(page, backup(played(600)))
    page.evaluate(_UNTIL_DIGESTS, 2)
    page.evaluate("url => pocketnash.navigate(url)", page.url.replace("settings/", "train/history/"))
    expect(page.locator(".pn-scores")).to_contain_text("600 decisions")


def test_two_tabs_saving_at_once_lose_nothing(visitor):
    tab = visitor()
    pages = [tab.open("settings/"), tab.page.context.new_page()]
    pages[1].goto(pages[0].url)
    files = [backup(played(700)), backup(played(700, first=400))]
    for page, content in zip(pages, files, strict=True):
        page.locator("input[type=file]").set_input_files(
            {"name": "b", "mimeType": "text/plain", "buffer": content}
        )
    for page in pages:
        expect(held(page)).to_have_text("This browser holds 1,100 trainer hands.")
    pages[0].reload()
    expect(held(pages[0])).to_have_text("This browser holds 1,100 trainer hands.")


def test_a_full_disk_is_shown_and_loses_nothing_that_was_saved(visitor):
    tab = visitor()
    page = tab.open("settings/")
    devtools, origin = page.context.new_cdp_session(page), page.evaluate("origin")
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin, "quotaSize": 200_000})
    page.reload()
    restore(page, backup(played(3)))
    said = restore(page, backup(played(2000, first=3)))
    assert "storage is full" in said
    expect(page.locator(".pn-toasts")).to_contain_text("Your trainer hands could not be saved")
    assert entries_of(export(page))[:3] == played(3)
    devtools.send("Storage.overrideQuotaForOrigin", {"origin": origin})
    restore(page, backup(played(2000, first=3)))
    expect(held(page)).to_have_text("This browser holds 2,003 trainer hands.")


def test_a_newer_database_is_left_alone(visitor):
    tab = visitor()
    expect(held(tab.open("settings/"))).to_have_text(NOTHING)
    tab.page.evaluate(_CREATE, {"name": "pocketnash", "version": 99, "stores": {}})
    assert "newer release" in restore(tab.page, backup(played(1)))
    expect(tab.open("train/history/").get_by_role("alert")).to_contain_text("newer release")


def test_settings_are_a_tap_away_on_a_phone(app):
    app.page.set_viewport_size(PHONE)
    app.open("learn/ev/").locator("header").get_by_role("link", name="Settings").click()
    app.page.get_by_role("button", name="Erase everything").click()
    assert not app.scrolls_sideways()
    assert app.accessibility_faults() == []
