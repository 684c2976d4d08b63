"""The flop explorer, and the packs that it loads."""

import json
import shutil

import pytest
from playwright.sync_api import expect

from benchmarks.browser import serving
from pocketnash.site.offline import write_service_worker
from pocketnash.site.server import SiteHandler
from pycore import api
from pycore.cards.deck import CARD_NAMES, format_cards
from pycore.grading.pots import shelf
from pycore.postflop.library.flops import flop_classes
from tests.browser.fixtures import PHONE

FIRST = next(iter(shelf.spots))
SHORT, OTHER = "40bb-btn-sb-3bet", "100bb-co-btn-3bet"
SOLVED = format_cards(shelf.flops[0])
UNSOLVED = format_cards(next(flop for flop in flop_classes()[0][900:] if flop not in shelf.flops))
TURN, RIVER = [name for name in CARD_NAMES[::7] if name not in SOLVED][:2]
# What the page asks for in the background, whatever is studied.
ALWAYS_ASKED = ("runtime.json", "/icon", "/python-", "/core-")
KEPT_PACKS = """async () => {
    const name = (await caches.keys()).find((name) => name.includes("library"));
    const keys = await (await caches.open(name)).keys();
    return keys.map(({ url }) => url.split("/").pop()).filter((name) => name.endsWith(".flops")).sort();
}"""


def packs_of(site):
    listed = json.loads(next(site.glob("assets/app-*/runtime.json")).read_text())["packs"]
    return {folder.removeprefix("library/"): pack for folder, pack in listed.items()}


def file_name(pack):
    return pack["address"].rpartition("/")[2]


def answer(tab, spot, flop):
    """The line that names the source, once the answer has come."""
    page = tab.open(f"tools/flop/#spot={spot}&flop={flop}")
    page.locator("pn-flop[data-phase=done]").wait_for()
    return page.locator(".pn-flop-source")


def without_failed_requests(tab):
    tab.faults[:] = [
        fault for fault in tab.faults if not any(word in fault for word in ("net::", "integrity", "fetching"))
    ]


def test_it_arrives_rendered_and_suits_a_phone(app):
    page = app.open("tools/flop/")
    expect(page.locator("pn-flop")).to_have_attribute("data-phase", "example")
    expect(page.locator(".pn-flop-source")).to_contain_text("From the library")
    expect(page.locator("pn-flop .pn-grid td")).to_have_count(169)
    count = len(shelf.survey(shelf.spot(FIRST)).headers)
    expect(page.locator(".pn-flop-more")).to_contain_text(f"has {count} solved flop")
    assert not app.scrolls_sideways()
    page.set_viewport_size(PHONE)
    page.emulate_media(color_scheme="dark")
    assert not app.scrolls_sideways()
    assert app.accessibility_faults() == []


def test_walking_from_the_flop_to_the_river_and_into_the_solver(app):
    page = app.open("tools/flop/")
    page.locator("select[name=spot]").select_option(SHORT)
    headline = page.locator(".pn-solver-turn")
    steps = [("SB to act", "[data-action=check]"), ("BTN to act", "[data-action=check]")]
    for expected, button in [
        *steps,
        ("Pick the turn", f"pn-solver-node [data-card='{TURN}']"),
        *steps,
        ("Pick the river", f"pn-solver-node [data-card='{RIVER}']"),
    ]:
        expect(headline).to_have_text(expected)
        page.locator(button).click()
    expect(headline).to_have_text("SB to act")
    expect(page.locator(".pn-flop-source")).to_contain_text("Solved on this device")
    line = f"check check {TURN} check check {RIVER}"
    assert page.url.endswith(line.replace(" ", "%20"))
    page.go_back()
    expect(headline).to_have_text("Pick the river")
    page.go_forward()
    expect(headline).to_have_text("SB to act")
    native = api.call("flop.show", {"spot": SHORT, "flop": SOLVED, "line": line})["node"]
    here = page.evaluate("document.querySelector('pn-solver-node').node")
    assert here["players"][0]["ev"] == pytest.approx(native["players"][0]["ev"], abs=0.02 * native["pot"])

    page.get_by_role("link", name="Open in the solver").click()
    page.locator("pn-solver[data-state=solved][data-phase=done]").wait_for()
    assert page.evaluate("document.querySelector('pn-solver-node').node.board") == native["board"]


def test_a_flop_can_be_typed_picked_or_drawn_and_a_bad_one_is_kept(app):
    page = app.open(f"tools/flop/#spot={SHORT}")
    expect(page.get_by_text("Type or pick three cards")).to_be_visible()
    box = page.get_by_role("textbox", name="Flop")
    box.fill("Ks 9d 4x")
    expect(page.locator("pn-flop .pn-error")).to_contain_text("4x")
    expect(box).to_have_value("Ks 9d 4x")
    box.fill("")
    for card in shelf.flops[0]:
        page.locator(f"pn-card-field [data-card='{CARD_NAMES[card ^ 1]}']").click()
    expect(page.locator(".pn-flop-source")).to_contain_text("From the library")
    expect(page.locator("pn-card-field .pn-picker")).to_have_count(0)
    picked = box.input_value()
    page.get_by_role("button", name="Random").click()
    expect(box).not_to_have_value(picked)
    app.settle()
    assert page.evaluate("document.querySelector('pn-solver-node').node.board") == box.input_value().split()


def test_the_preflop_explorer_links_to_its_flops(app):
    page = app.open("tools/preflop/#stack=15&line=fold,fold,fold,raise,fold,call")
    page.get_by_role("link", name="See the flop strategy").click()
    expect(page.get_by_label("Stacks")).to_have_value("15")
    expect(page.get_by_label("Before the flop")).to_have_value("fold,fold,fold,raise,fold,call")
    page.get_by_role("button", name="Random").click()
    page.locator("pn-flop[data-phase=done] pn-solver-node").wait_for()
    expect(page.locator(".pn-flop-source")).to_contain_text("engine estimate")


def test_the_report_sorts_narrows_and_opens_a_flop(app):
    app.page.set_viewport_size(PHONE)
    page = app.open(f"tools/flop/#spot={SHORT}&view=report")
    rows = api.call("flop.show", {"spot": SHORT, "view": "report"})["report"]["flops"]
    listed = page.locator("[data-flop]")
    page.get_by_role("button", name="Sort by EV").click()
    expect(listed.first).to_have_attribute("data-flop", max(rows, key=lambda row: row["ev"])["flop"])
    page.get_by_role("button", name="Sort by EV").click()
    expect(listed.first).to_have_attribute("data-flop", min(rows, key=lambda row: row["ev"])["flop"])
    assert not app.scrolls_sideways()
    assert app.accessibility_faults() == []
    page.get_by_role("button", name="Rainbow").click()
    expect(page.get_by_text("Only: rainbow")).to_be_in_viewport()
    expect(listed).to_have_count(min(60, sum("rainbow" in row["kinds"] for row in rows)))
    flop = listed.first.get_attribute("data-flop")
    listed.first.click()
    expect(page.locator(".pn-flop-source")).to_be_in_viewport()
    expect(page.locator(".pn-flop-source")).to_contain_text("From the library")
    assert page.get_by_role("textbox", name="Flop").input_value().replace(" ", "") == flop


def test_requests_reveal_the_spot_and_no_more(site, visitor, monkeypatch):
    heard = []
    monkeypatch.setattr(SiteHandler, "log_request", lambda self, *_: heard.append(self.path))
    packs = packs_of(site)
    with serving(site) as server:
        tab = visitor(server.url)
        expect(answer(tab, SHORT, SOLVED)).to_contain_text("From the library")
        assert [path for path in heard if ".flop" in path] == [f"/poker/{packs[SHORT]['address']}"]

        def new_requests(spot, flop, says):
            heard.clear()
            expect(answer(tab, spot, flop)).to_contain_text(says)
            return [path for path in heard if not any(same in path for same in ALWAYS_ASKED)]

        assert new_requests(SHORT, UNSOLVED, "not in the library") == []
        assert new_requests(OTHER, UNSOLVED, "not in the library") == [f"/poker/{packs[OTHER]['address']}"]
        assert new_requests(OTHER, SOLVED, "From the library") == []


def test_offline_with_and_without_the_pack(site, visitor, tmp_path):
    small = shutil.copytree(site, tmp_path / "site", ignore=shutil.ignore_patterns("charts", "learn"))
    write_service_worker(small, (small / "sw.js").read_text("utf-8").split("\n", 1)[1])
    packs = packs_of(small)
    with serving(small) as server:
        tab = visitor(server.url, service_workers="allow")
        expect(answer(tab, SHORT, SOLVED)).to_contain_text("From the library")
        page = tab.page
        page.locator(".pn-offline[data-status=ready]").wait_for(timeout=240_000)
        assert page.evaluate(KEPT_PACKS) == [file_name(packs[SHORT])]
    page.reload()
    expect(answer(tab, SHORT, SOLVED)).to_contain_text("From the library")
    expect(answer(tab, OTHER, SOLVED)).to_contain_text("not on this device")
    expect(page.locator("pn-flop")).to_have_attribute("data-origin", "engine")
    page.get_by_role("button", name="All solved flops").click()
    expect(page.locator("pn-flop .pn-warning")).to_contain_text("not on this device")

    with serving(small, server.server_address[1]):
        whole = (small / packs[FIRST]["address"]).read_bytes()
        (small / packs[FIRST]["address"]).write_bytes(whole[:-1])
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


def test_after_an_update_old_packs_go_and_wanted_ones_are_fetched(site, visitor):
    page = visitor().open("manual/")
    page.evaluate(
        """async (root) => {
            const cache = await caches.open(`pocketnash-library-${new URL(root).pathname}`);
            await cache.put(`${root}assets/library/0123456789abcdef.flops`, new Response("an old pack"));
            await cache.put(`${root}assets/library/everything`, new Response(""));
        }""",
        page.url.removesuffix("manual/"),
    )
    current = sorted(map(file_name, packs_of(site).values()))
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
