"""Importing on the Hands page. Oracle: the core run natively."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from benchmarks.browser import serving
from pocketnash.site.offline import write_service_worker
from pycore import api
from tests.browser.hands.page import (
    CALL,
    DEFENCE,
    ROWS,
    SAMPLES,
    SHOVE,
    SUMMARY,
    button,
    choose,
    empty_hands_page,
    exported,
    paste,
    ready_to_import,
    stored,
)
from tests.hands.reading import read
from tests.hands.test_files import zipped
from tests.hands.test_oddities import GG, STARS

__all__ = ["empty_hands_page"]  # The fixture `page`.

_HEADS_UP = """[9]
variant = 'NT'
antes = [0, 0]
blinds_or_straddles = [1, 2]
min_bet = 2
starting_stacks = [90, 200]
actions = ['d dh p1 ????', 'd dh p2 Kc4d', 'p2 cbr 5', 'p1 f']
"""
_DROP = """([name, text]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([text], name));
    document.querySelector("h1").dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}"""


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


def test_the_analysis_solves_in_the_background_a_table_that_no_chart_is_near(page):
    paste(page, f"{SHOVE}\n{DEFENCE}\n{_HEADS_UP}")
    button(page, "Resume").click()
    page.locator(".pn-analysis").wait_for(state="detached")
    expect(page.locator(".pn-hand-grade", has_text="Waiting")).to_have_count(0)
    assert stored(page)[-1]["review"]["decisions"][0]["notes"][0].startswith("Solved on this device")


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
    expect(page.get_by_text("30 of 1,600 shown")).to_be_visible()


@pytest.mark.parametrize("remove", ["Remove sample hands", "Remove them"])
def test_samples_can_be_tried_and_removed_alone(page, remove):
    paste(page, STARS)
    ready_to_import(page)
    button(page, "Try sample hands").click()
    expect(page.locator(ROWS)).to_have_count(len(read(SAMPLES)))
    page.set_viewport_size({"width": 320, "height": 568})
    assert page.locator(ROWS).evaluate_all("rows => rows.every((row) => row.scrollWidth <= row.clientWidth)")
    button(page, remove).click()
    expect(page.locator(ROWS)).to_have_count(1)
    expect(page.locator(ROWS)).to_contain_text("PokerStars")
    expect(page.locator("pn-sample-notice p")).to_have_count(0)


def test_hands_are_imported_graded_and_exported_with_the_server_stopped(site, visitor, tmp_path):
    # Chart pages would only make the install slower.
    small = shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns("charts", "*.flops"))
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
