"""The study screen at the flop explorer's address, the report across flops, and the packs that it loads."""

import csv
import json
import shutil
import threading
import time
from urllib.parse import urlencode

import pytest
from playwright.sync_api import expect

from benchmarks.browser import serving
from pocketnash.site.offline import integrity, write_service_worker
from pocketnash.site.packs import packed
from pocketnash.site.server import SiteHandler
from pycore import api
from pycore.cards.deck import CARD_NAMES, format_cards
from pycore.postflop.library.flops import flop_classes
from pycore.postflop.library.stored import entry_file
from pycore.strategy.postflop.pots import library
from tests.browser.fixtures import PHONE
from tests.browser.study.page import heading_of, walk_to_the_river

FIRST = next(iter(library.spots))
SHORT, OTHER = "40bb-btn-sb-3bet", "100bb-co-btn-3bet"
SOLVED = format_cards(library.flops[0])
UNSOLVED = format_cards(next(flop for flop in flop_classes()[0][900:] if flop not in library.flops))
# What the page asks for in the background, whatever is studied.
ALWAYS_ASKED = ("runtime.json", "/icon", "/python-", "/core-")
SMALL_PACK = 3  # Entries.
KEPT_PACKS = """async () => {
    const name = (await caches.keys()).find((name) => name.includes("library"));
    const keys = await (await caches.open(name)).keys();
    return keys.map(({ url }) => url.split("/").pop()).filter((name) => name.endsWith(".flops")).sort();
}"""


def packs_of(site):
    listed = json.loads(next(site.glob("assets/app-*/runtime.json")).read_text())["packs"]
    return {folder.removeprefix("library/"): pack for folder, pack in listed.items()}


@pytest.fixture
def small_site(site, tmp_path):
    """Without most pages, and with packs that do not grow with the library."""
    small = shutil.copytree(
        site, tmp_path / "site", ignore=shutil.ignore_patterns("charts", "learn", "*.flops")
    )
    index = next(small.glob("assets/app-*/runtime.json"))
    runtime = json.loads(index.read_text())
    for name, spot in library.spots.items():
        entries = [entry_file(spot, flop) for flop in library.flops[:SMALL_PACK]]
        content = packed({entry.rpartition("/")[2]: library.read(entry) for entry in entries})
        pack = runtime["packs"][f"library/{name}"]
        pack |= {"bytes": len(content), "integrity": integrity(content)}
        (small / pack["address"]).write_bytes(content)
    index.write_text(json.dumps(runtime))
    write_service_worker(small, (small / "sw.js").read_text("utf-8").split("\n", 1)[1])
    return small


def file_name(pack):
    return pack["address"].rpartition("/")[2]


def answer(tab, spot, flop):
    """The line that names the source, once the answer has come."""
    page = tab.open(f"tools/flop/#spot={spot}&flop={flop}")
    page.locator(".pn-study-status > [data-phase=done]:not(:has(*))").wait_for(state="attached")
    return page.locator(".pn-study-source")


def without_failed_requests(tab):
    tab.faults[:] = [
        fault for fault in tab.faults if not any(word in fault for word in ("net::", "integrity", "fetching"))
    ]


def test_it_arrives_rendered_and_suits_a_phone(app):
    page = app.open("tools/flop/")
    expect(page.locator("pn-study")).to_have_attribute("data-phase", "example")
    expect(page.locator(".pn-study-source")).to_contain_text("From the library")
    expect(page.locator("pn-study .pn-grid td")).to_have_count(169)
    assert not app.scrolls_sideways()
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    assert not app.scrolls_sideways()
    assert app.accessibility_faults() == []


def test_a_flop_can_be_typed_picked_or_drawn_and_a_bad_one_is_kept(app):
    page = app.open(f"tools/flop/#spot={SHORT}")
    expect(heading_of(page)).to_have_text("Flop: SB vs BTN")
    box = page.get_by_role("textbox", name="Flop")
    box.fill("Ks 9d 4x")
    box.press("Enter")
    expect(page.locator("pn-flop-picker .pn-error")).to_contain_text("4x")
    expect(box).to_have_value("Ks 9d 4x")
    for card in library.flops[0]:
        page.locator(f"pn-flop-picker [data-card='{CARD_NAMES[card ^ 1]}']").click()
    expect(page.locator(".pn-study-source")).to_contain_text("From the library")
    expect(page.locator("pn-flop-picker")).to_have_count(0)
    page.locator("[data-street=flop]").click()
    page.get_by_role("button", name="Random").click()
    expect(page.locator("[data-street=flop] .pn-card")).to_have_count(3)
    app.open("manual/")  # Which stops the search.


def test_a_link_by_depth_and_line_opens_its_flop(app):
    page = app.open(f"tools/flop/#stack=40&preflop=f,f,f,r,r,f,c&flop={SOLVED}&line=check")
    expect(heading_of(page)).to_contain_text("BTN to act")
    expect(page.get_by_role("combobox", name="Stacks")).to_have_value("mtt-6-40")
    expect(page.locator(".pn-study-source")).to_contain_text("From the library")


def test_the_report_sorts_narrows_and_opens_a_flop(app):
    app.page.set_viewport_size(PHONE)
    page = app.open(f"tools/flop/#spot={SHORT}&view=report")
    report = api.call("flop.show", {"spot": SHORT, "view": "report"})["report"]
    listed, flops = page.locator("[data-flop]"), page.get_by_role("table", name="Solved flops")
    page.get_by_role("group", name="Columns of the flops").get_by_role("button", name="EV").click()
    for extreme in (max, min):
        flops.get_by_role("button", name="EV: sort").click()
        first = extreme(report["flops"], key=lambda row: row["values"]["ev"])
        expect(listed.first).to_have_attribute("data-flop", first["name"])
    assert not app.scrolls_sideways()
    assert app.accessibility_faults() == []
    for group, kind in (("High card", "Ace-high"), ("High card", "King-high"), ("Suits", "Rainbow")):
        page.get_by_role("group", name="Group by").get_by_role("button", name=group).click()
        page.get_by_role("button", name=kind, exact=True).click()
    kept = [
        row["name"] for row in report["flops"] if row["name"][0] in "AK" and len(set(row["name"][1::2])) == 3
    ]
    expect(page.locator(".pn-solver-turn")).to_have_text(f"Over {len(kept)} solved flops")
    link, drawn = page.url.removeprefix(app.url), page.locator("pn-flop-report").inner_text()
    app.open("manual/")
    expect(app.open(link).locator("pn-flop-report")).to_have_text(drawn, use_inner_text=True)
    flop = listed.first.get_attribute("data-flop")
    assert flop in kept
    flops.locator("tbody td").last.scroll_into_view_if_needed()
    flops.locator("tbody tr").first.locator("td").last.click()
    expect(page.locator(".pn-study-source")).to_be_in_viewport()
    expect(page.locator(".pn-study-source")).to_contain_text("From the library")
    assert f"flop={flop}" in page.url.replace("%20", "")


def test_back_from_a_flop_returns_to_its_row_of_the_whole_list(app):
    page = app.open(f"tools/flop/#spot={FIRST}&view=report&texture=nine,eight")
    page.get_by_role("button", name="List all").click()
    row = page.locator("[data-flop]").nth(70)
    row.click()
    expect(page.locator(".pn-study-source")).to_contain_text("From the library")
    page.go_back()
    expect(row).to_be_in_viewport()


def test_the_report_exports_every_column_of_the_flops_that_are_listed(app):
    fields = {"spot": SHORT, "view": "report", "texture": "two_tone"}
    report = api.call("flop.show", fields)["report"]
    fold = report["sections"][1]["columns"][0]
    page = app.open(f"tools/flop/#{urlencode(fields | {'sort': fold['key']})}")
    with page.expect_download() as saved:
        page.get_by_role("button", name="Export CSV").click()
    rows = list(csv.DictReader(saved.value.path().read_text("utf-8-sig").splitlines()))
    assert len(rows[0]) == 5 + len(report["flops"][0]["values"])
    assert {row["Suits"] for row in rows} == {"Two-tone"}
    folds = {
        row["Flop"]: float(cell) / 100 if (cell := row[f"{fold['title']} (%)"]) else None for row in rows
    }
    assert folds == pytest.approx({row["name"]: row["values"][fold["key"]] for row in report["flops"]})
    assert list(folds.values()) == sorted(folds.values(), key=lambda share: 1 if share is None else -share)
    expect(page.locator("[data-flop]").first).to_have_attribute("data-flop", rows[0]["Flop"])


def test_a_download_shows_its_progress_and_a_broken_one_is_repeated(small_site, serve, visitor, monkeypatch):
    cut, copy = threading.Event(), SiteHandler.copyfile

    def break_halfway(handler, source, output):
        if cut.is_set() or not handler.path.endswith(".flops"):
            return copy(handler, source, output)
        output.write(source.read(size // 2))
        cut.wait(60)

    size = packs_of(small_site)[SHORT]["bytes"]
    monkeypatch.setattr(SiteHandler, "copyfile", break_halfway)
    server = serve(small_site)
    tab = visitor(server.url)
    page = tab.open(f"tools/flop/#spot={SHORT}&view=report")
    bar = page.get_by_role("progressbar", name="Download of solved flops")
    bar.wait_for()
    expect(bar).to_have_attribute("value", str(size // 2))
    expect(bar).to_have_attribute("max", str(size))
    time.sleep(1.1)  # After a slow failure the worker leaves the network alone for a while.
    cut.set()
    expect(page.locator("pn-study .pn-warning")).to_contain_text("could not be loaded")
    expect(bar).to_have_count(0)
    assert page.evaluate(KEPT_PACKS) == []
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("[data-flop]")).to_have_count(SMALL_PACK)

    cut.clear()
    keeping = page.locator("pn-keep-offline")
    keeping.get_by_role("checkbox").check()
    bar.wait_for()
    page.get_by_role("combobox", name="Decision").select_option("check")  # Which draws the choice anew.
    tab.settle()
    expect(keeping).to_contain_text("Saving…")
    cut.set()
    expect(keeping).to_contain_text("Not everything was saved")
    without_failed_requests(tab)


def test_requests_reveal_the_spot_and_no_more(site, serve, visitor, monkeypatch):
    heard = []
    monkeypatch.setattr(SiteHandler, "log_request", lambda self, *_: heard.append(self.path))
    packs = packs_of(site)
    server = serve(site)
    tab = visitor(server.url)
    expect(answer(tab, SHORT, SOLVED)).to_contain_text("From the library")
    assert [path for path in heard if ".flop" in path] == [f"/poker/{packs[SHORT]['address']}"]

    def new_requests(spot, flop, says):
        heard.clear()
        expect(answer(tab, spot, flop)).to_contain_text(says)
        return [path for path in heard if not any(same in path for same in ALWAYS_ASKED)]

    assert new_requests(SHORT, UNSOLVED, "engine estimate") == []
    charts = json.loads(next(site.glob("assets/app-*/walks.json")).read_text())
    of_the_spot = packs[OTHER]["address"], *charts["cash-6-100"]
    assert set(new_requests(OTHER, UNSOLVED, "engine estimate")) == {f"/poker/{own}" for own in of_the_spot}
    assert new_requests(OTHER, SOLVED, "From the library") == []


def test_offline_a_hand_is_walked_to_the_river_and_a_missing_pack_is_named(small_site, visitor):
    small = small_site
    packs = packs_of(small)
    with serving(small) as server:
        tab = visitor(server.url, service_workers="allow")
        expect(answer(tab, SHORT, SOLVED)).to_contain_text("From the library")
        page = tab.page
        page.locator(".pn-offline[data-status=ready]").wait_for(timeout=240_000)
        assert page.evaluate(KEPT_PACKS) == [file_name(packs[SHORT])]
    page.goto(tab.url + "study/")
    walk_to_the_river(page)
    expect(answer(tab, OTHER, SOLVED)).to_contain_text("not on this device")
    expect(page.locator(".pn-study-source summary")).to_have_text("engine estimate")
    expect(page.locator(".pn-study-details").get_by_role("button", name="Try again")).to_be_visible()
    page.get_by_role("button", name="All solved flops").click()
    expect(page.locator(".pn-study-report .pn-warning")).to_contain_text("not on this device")

    with serving(small, server.server_address[1]):
        whole = (small / packs[FIRST]["address"]).read_bytes()
        (small / packs[FIRST]["address"]).write_bytes(whole[::-1])
        size = sum(pack["bytes"] for pack in packs.values())
        label = f"{size / 1e6:.1f} MB" if size >= 1e6 else f"{size / 1e3:.0f} kB"
        page.get_by_label(f"Keep everything offline ({label})").check()
        expect(page.locator("pn-keep-offline")).to_contain_text("Not everything was saved")
        assert file_name(packs[FIRST]) not in page.evaluate(KEPT_PACKS)
        (small / packs[FIRST]["address"]).write_bytes(whole)
        page.get_by_role("button", name="Fetch the rest").click()
        expect(page.locator("pn-keep-offline")).to_contain_text("Every solved flop is on this device")
    page.get_by_role("button", name="Try again").click()
    expect(page.locator("pn-flop-report")).to_be_visible()
    expect(answer(tab, OTHER, SOLVED[2:] + SOLVED[:2])).to_contain_text("From the library")
    without_failed_requests(tab)


def test_after_an_update_old_packs_go_and_wanted_ones_are_fetched(small_site, serve, visitor):
    page = visitor(serve(small_site).url).open("manual/")
    page.evaluate(
        """async (root) => {
            const cache = await caches.open(`pocketnash-library-${new URL(root).pathname}`);
            await cache.put(`${root}assets/library/0123456789abcdef.flops`, new Response("an old pack"));
            await cache.put(`${root}assets/library/everything`, new Response(""));
        }""",
        page.url.removesuffix("manual/"),
    )
    current = sorted(map(file_name, packs_of(small_site).values()))
    page.reload()
    page.evaluate(
        f"""async (count) => {{
            const kept = {KEPT_PACKS};
            for (let tries = 0; tries < 300 && (await kept()).length < count; tries++)
                await new Promise((resolve) => setTimeout(resolve, 100));
        }}""",
        len(current),
    )
    assert page.evaluate(KEPT_PACKS) == current
