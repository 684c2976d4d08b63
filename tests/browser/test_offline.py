"""The promises of docs/manual/offline.md, with the server really stopped."""

import json
import os
import shutil

import pytest
from playwright.sync_api import expect

from benchmarks.browser import WARM_START_KEPT, serving
from pocketnash.site.offline import PAGE_BUNDLE, integrity, write_service_worker
from pycore import api

READY = ".pn-offline[data-status=ready]"
TABLE = {"stacks": "7,13,21", "payouts": "50,30,20"}
_CHECKSUMS = """(names) => Promise.all(names.map(async (name) => {
    const sum = await crypto.subtle.digest("SHA-256", await (await fetch(name)).arrayBuffer());
    return `sha256-${btoa(String.fromCharCode(...new Uint8Array(sum)))}`;
}))"""
_SAVED = """async () => {
    const saved = (await caches.keys()).map(async (name) => (await (await caches.open(name)).keys()).length);
    return (await Promise.all(saved)).reduce((sum, count) => sum + count);
}"""


def wait_until_saved(page):
    page.locator(READY).wait_for(timeout=240_000)
    expect(page.get_by_text("every page and tool now works")).to_be_visible()


def build_of(site):
    """What the service worker is told to keep."""
    line = (site / "sw.js").read_text("utf-8").split("\n", 1)[0]
    return json.loads(line.removeprefix("self.BUILD =").rstrip(";"))


def test_after_one_visit_unvisited_pages_open_and_solve_with_the_server_stopped(site, visitor):
    with serving(site) as server:
        tab = visitor(server.url, service_workers="allow")
        wait_until_saved(tab.open(""))
    page = tab.page
    page.context.set_offline(True)

    pages = {path.relative_to(site).as_posix(): path for path in site.rglob("*.html")}
    assert page.evaluate(_CHECKSUMS, list(pages)) == [integrity(path.read_bytes()) for path in pages.values()]

    page.evaluate(WARM_START_KEPT)
    page.goto(tab.url + "charts/push-fold/6-max/ante/10bb")
    expect(page.locator("h1")).to_contain_text("10 bb")
    expect(page.locator(READY)).to_be_visible()

    page.goto(tab.url + "tools/push-fold/#stacks=7,13,21&payouts=50,30,20")
    page.locator("[data-phase=done]").wait_for()
    pushes = api.call("pushfold.solve", TABLE)["nodes"][0]["percent"]
    expect(page.locator(".pn-tool")).to_contain_text(f"{pushes:.1f}%")
    assert tab.call("equity.calculate", {"ranges": ["AcAs", "KhKd"]})["players"][0][
        "equity"
    ] == pytest.approx(0.812555, abs=1e-6)
    # Nothing here imports it, so Python started from the device's own snapshot.
    assert tab.python("import sys; result = 'pycore.api.trainer.play' in sys.modules")

    page.get_by_role("textbox", name="Search").press_sequentially("checksum")
    page.locator(".md-search-result__link", has_text="Publishing a copy").first.click()
    expect(page.locator("main h1")).to_have_text("Publishing a copy")
    # Asking for a newer version is the one request that cannot be answered.
    tab.faults[:] = [fault for fault in tab.faults if "fetching the script" not in fault]


@pytest.fixture
def small_site(site, tmp_path):
    """The site without its chart pages and Python, which would only make each install slower."""
    small = shutil.copytree(
        site,
        tmp_path / "site",
        ignore=shutil.ignore_patterns("charts", "learn", "python-*", "data", "*.flops"),
    )
    next(small.glob("assets/app-*/warm.js")).write_text("")
    write_service_worker(small, (small / "sw.js").read_text("utf-8").split("\n", 1)[1])
    return small


def publish(site, old, new):
    for path in (site / "index.html", site / "manual/index.html", site / "licences.txt"):
        path.write_text(path.read_text("utf-8").replace(old, new) + f"<!-- {new} -->", "utf-8")
    write_service_worker(site, (site / "sw.js").read_text("utf-8").split("\n", 1)[1])


def test_an_update_installs_whole_or_not_at_all(small_site, visitor):
    check_for_update = """async () => {
        const registration = await (await navigator.serviceWorker.ready).update();
        const worker = registration.installing;
        while (worker.state === "installing") await new Promise((changed) => worker.onstatechange = changed);
        return worker.state;
    }"""
    publish(small_site, "Solved on your device", "First build")
    with serving(small_site) as server:
        tab = visitor(server.url, service_workers="allow")
        page = tab.open("")
        wait_until_saved(page)
        page.evaluate("localStorage.kept = 'mine'")
        update = page.get_by_role("button", name="Update")

        for old, new, damaged in (("First", "Second", PAGE_BUNDLE), ("Second", "Other", "licences.txt")):
            publish(small_site, f"{old} build", f"{new} build")
            os.truncate(next(small_site.glob(damaged)), 100)
            assert page.evaluate(check_for_update) == "redundant"
            # No reload yet: the browser would then look for an update itself, while the files change.
            assert "First build" in page.evaluate("async () => (await fetch('./')).text()")
            expect(update).to_have_count(0)

        publish(small_site, "Other build", "Third build")
        assert page.evaluate(check_for_update) == "installed"
        expect(update).to_be_visible()
        page.reload()
        expect(page.locator(".pn-footer")).to_contain_text("First build")
        update.click()
        expect(page.locator(".pn-footer")).to_contain_text("Third build")

    page.goto(tab.url + "manual/")
    expect(page.locator(".pn-footer")).to_contain_text("Third build")
    assert page.evaluate("localStorage.kept") == "mine"
    build = build_of(small_site)
    assert page.evaluate(_SAVED) == len(build["files"]) + len(build["pages"]["names"])
    tab.faults[:] = [fault for fault in tab.faults if "integrity" not in fault and "fetching" not in fault]


def test_the_browser_can_install_it_as_an_app(app):
    devtools = app.page.context.new_cdp_session(app.page)
    manifest = devtools.send("Page.getAppManifest")
    assert (manifest["errors"], manifest["manifest"]["startUrl"]) == ([], app.url)
    assert manifest["manifest"]["display"] == "kStandalone"
    assert [app.page.request.get(icon["url"]).ok for icon in manifest["manifest"]["icons"]] == [True] * 3
