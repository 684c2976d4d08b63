"""A start either succeeds or says why not, whatever the host and the browser do."""

import platform
import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from benchmarks.browser import chromium_path
from pocketnash.site import browsers
from pycore import api
from tests.browser.fixtures import WatchedTab

TOOL = "tools/range/#text=KK"
WEBKIT = "AppleWebKit/605.1.15 (KHTML, like Gecko)"
IPHONE = f"Mozilla/5.0 (iPhone; CPU iPhone OS 18_6 like Mac OS X) {WEBKIT}"
IPAD = f"Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) {WEBKIT}"

# Notes the exports of every small module that the worker compiles.
_SPY = """{
    const { compile, Module } = WebAssembly;
    self.compiled = [];
    const noted = (module) => (compiled.push(Module.exports(module).map(({ name }) => name)), module);
    WebAssembly.compile = (code) => compile(code).then(noted);
    WebAssembly.Module = new Proxy(Module, { construct: (_, [code]) => noted(new Module(code)) });
}"""
_GC_IN_USE = """
import js, pyodide_js
module = pyodide_js._module
offset = module.HEAP32[getattr(module, "__PyEM_EMSCRIPTEN_TRAMPOLINE_OFFSET") // 4]
trampoline = module.HEAP32[(getattr(module, "__PyRuntime") + offset) // 4]
result = bool(trampoline), sorted({name for names in js.compiled for name in names})
"""


def before_the_worker(tab, script):
    def prefixed(route):
        response = route.fetch()
        route.fulfill(response=response, body=script + response.text())

    tab.page.context.route("**/worker.js", prefixed)


def serve_as(tab, pattern, content_type):
    tab.page.context.route(
        pattern, lambda route: route.fulfill(response=route.fetch(), content_type=content_type)
    )


def expect_alert(tab, words, path=TOOL):
    alert = tab.open(path).get_by_role("alert")
    expect(alert).to_contain_text(words)
    expect(tab.page.locator(".pn-tool")).not_to_contain_text(re.compile("Starting up|Error"))
    tab.faults.clear()


def test_python_starts_although_the_host_gives_wasm_a_wrong_type(visitor):
    tab = visitor()
    serve_as(tab, "**/*.wasm", "application/octet-stream")
    expect(tab.open(TOOL).locator(".pn-grid td.range")).to_have_count(1)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("pyodide.asm.wasm", "its program arrived damaged"),
        ("numpy.pack", "numpy.pack arrived damaged"),
        ("stdlib.pack", "stdlib.pack arrived damaged"),
        ("pyodide.mjs", "sends .mjs files as text/html"),
        ("pyodide.asm.mjs", "sends .mjs files as text/html"),
    ],
)
def test_a_page_sent_in_place_of_a_file_is_reported(visitor, name, words):
    tab = visitor()
    tab.page.context.route(f"**/{name}", lambda route: route.fulfill(body="<p>Hi", content_type="text/html"))
    expect_alert(tab, words)


@pytest.mark.skipif(platform.machine() not in ("x86_64", "AMD64"), reason="only x86 can do without SIMD")
def test_without_simd_the_tool_says_what_it_needs(browser, site_url):
    program = chromium_path(SimpleNamespace(chromium=browser.browser_type))
    with browser.browser_type.launch(executable_path=program, args=["--js-flags=--no-enable-sse4-1"]) as old:
        tab = WatchedTab(old.new_context(service_workers="block"), site_url)
        expect_alert(tab, f"lacks WebAssembly SIMD. {browsers.REQUIREMENT}")


def test_with_webassembly_switched_off_the_tool_says_so(visitor):
    tab = visitor()
    before_the_worker(tab, "delete self.WebAssembly;")
    expect_alert(tab, "WebAssembly is switched off")


@pytest.mark.parametrize("body", ["throw new Error('broken')", None], ids=["throws", "missing"])
def test_a_tool_whose_script_fails_says_so_and_a_reload_keeps_its_state(visitor, body):
    tab = visitor()
    page = tab.page
    page.context.route(
        "**/main.js",
        lambda route: route.fulfill(body=body, content_type="text/javascript") if body else route.abort(),
    )
    expect_alert(tab, "This tool could not be loaded")
    page.context.unroute("**/main.js")
    page.get_by_role("button", name="Reload").click()
    expect(page.get_by_role("textbox", name="Range")).to_have_value("KK")


@pytest.mark.parametrize("language", ["C", "en-US@posix"])
def test_plots_are_drawn_under_a_locale_that_is_no_language(visitor, language):
    tab = visitor()
    tab.page.add_init_script(
        f"Object.defineProperty(Navigator.prototype, 'language', {{ get: () => '{language}' }})"
    )
    expect(tab.open("learn/icm/").locator("pn-plot canvas").first).to_be_visible()
    assert tab.page.evaluate("navigator.language") == language


@pytest.mark.parametrize(
    ("agent", "snapshot", "sound"),
    [
        pytest.param(f"{IPHONE} Version/18.6 Mobile/15E148 Safari/604.1", True, False, id="iOS 18"),
        pytest.param(
            f"{IPHONE} CriOS/133.0 Mobile/15E148 Safari/604.1", False, False, id="Chrome, plain start"
        ),
        pytest.param(f"{IPAD} Version/18.3 Safari/605.1.15", True, False, id="iPadOS 18"),
        pytest.param(f"{IPHONE} Version/26.0 Mobile/15E148 Safari/604.1", True, True, id="iOS 26"),
    ],
)
def test_wasm_gc_is_kept_from_the_safari_that_it_crashes(visitor, agent, snapshot, sound):
    tab = visitor(user_agent=agent)
    before_the_worker(tab, _SPY)
    if not snapshot:
        tab.page.context.route("**/memory.pack", lambda route: route.fulfill(body="not xz"))
    request = {"ranges": ["AcAs", "KhKd"], "board": "2c7d9h"}
    assert tab.call("equity.calculate", request) == api.call("equity.calculate", request)
    assert tab.python("import os; result = 'PYTHONHASHSEED' in os.environ") == snapshot
    trampoline, exports = tab.python(_GC_IN_USE)
    assert trampoline == sound
    pyodides = {name for name in exports if re.search("trampoline|Jsv", name)}
    assert pyodides == ({"trampoline_call", "JsvError_Check", "Jsv_GetError_import"} if sound else set())
