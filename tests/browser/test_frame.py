"""What holds for every page: navigation, the worker, accessibility and small screens."""

import pytest
from playwright.sync_api import expect

from pocketnash.site.archives import joined
from pocketnash.site.templating import DOCS
from tests.browser.fixtures import PHONE

WRITTEN = [path.relative_to(DOCS).with_suffix("") for path in sorted(DOCS.rglob("*.md"))]
PAGES = [
    f"{path.as_posix()}/".removesuffix("index/") for path in WRITTEN if not path.parts[0].startswith("_")
]
PAGES += ["charts/push-fold/9-max/bb-ante/10bb/", "charts/push-fold/heads-up/"]

_KEEP = """async ([key, bytes]) => {
    const cache = await caches.open("pocketnash-unpacked-/poker/");
    await cache.put(key, new Response(new Uint8Array(bytes)));
}"""

_COUNT_LOOKUPS = """
from pyodide.code import run_js
stop = run_js('''{
    const { prototype } = WebAssembly.Table, { get } = prototype;
    let count = 0;
    prototype.get = function (index) { count++; return get.call(this, index); };
    () => { prototype.get = get; return count; }
}''')
for number in range(1000):
    abs(number), str(number).strip().upper()
result = stop()
"""


@pytest.mark.parametrize("path", PAGES)
def test_page_fits_a_phone_and_axe_finds_nothing_serious(app, path):
    # The pages share their colours, so each takes one scheme, in turn.
    app.page.emulate_media(color_scheme=("light", "dark")[PAGES.index(path) % 2], reduced_motion="reduce")
    app.page.set_viewport_size(PHONE)
    app.open(path)
    assert not app.scrolls_sideways()
    assert app.accessibility_faults() == []


def test_the_worker_survives_links_and_the_back_button(app):
    app.python("import sys; sys.survivor = result = 'alive'")
    page = app.page
    page.get_by_role("contentinfo").get_by_role("link", name="Tools").click()
    page.get_by_role("article").get_by_role("link", name="Range reader").click()
    expect(page.locator("h1")).to_have_text("Range reader")
    page.go_back()
    expect(page.locator("h1")).to_have_text("Tools")
    heading = app.open("manual/offline/#updates").locator("#updates").bounding_box()
    assert heading["y"] >= page.locator(".md-header").bounding_box()["height"]
    assert app.python("import sys; result = sys.survivor") == "alive"


def test_without_python_the_tool_says_so_the_charts_work_and_it_can_try_again(visitor):
    tab = visitor()
    tab.page.context.route("**/pyodide.asm.wasm", lambda route: route.abort())
    page = tab.open("tools/range/#text=KK")
    expect(page.get_by_role("alert")).to_contain_text("Python could not start")
    expect(page.get_by_role("textbox", name="Range")).to_have_value("KK")

    tab.open("charts/push-fold/heads-up/none/10bb/").get_by_role("gridcell", name="AA", exact=True).click()
    expect(page.locator(".pn-detail:visible")).to_contain_text("Push 100%")

    page.go_back()
    retry = page.get_by_role("button", name="Try again")
    retry.wait_for()
    page.context.unroute("**/pyodide.asm.wasm")
    retry.click()
    expect(page.locator(".pn-grid td.range")).to_have_count(1)
    tab.faults.clear()


def test_python_starts_the_plain_way_when_its_snapshot_is_unreadable(visitor):
    tab = visitor()
    tab.page.context.route("**/memory.pack", lambda route: route.fulfill(body=b"not xz"))
    assert tab.call("ranges.read", {"text": "KK+"})["combos"] == 12
    assert tab.python("import os; result = os.environ.get('PYTHONHASHSEED')") is None


def test_a_snapshot_on_the_device_that_python_refuses_is_dropped(visitor, site):
    tab = visitor()
    (worker,) = site.glob("assets/app-*/worker.js")
    key = f"{tab.url}assets/{worker.parent.name}/warm.unpacked"
    tab.page.goto(tab.url + "manual/")
    tab.page.evaluate(_KEEP, [key, list(joined({"header": bytes(64)}))])
    assert tab.call("ranges.read", {"text": "KK+"})["combos"] == 12
    assert tab.python("import os; result = os.environ.get('PYTHONHASHSEED')") is None
    assert tab.page.evaluate("async (key) => (await caches.match(key)) === undefined", key)


def test_python_normally_starts_from_its_snapshot(app):
    assert app.python("import os; result = os.environ.get('PYTHONHASHSEED')") == "0"


def test_a_restored_python_calls_c_without_passing_through_javascript(app):
    """The way through JavaScript looks each function up in the WebAssembly table."""
    assert app.python(_COUNT_LOOKUPS) < 100
