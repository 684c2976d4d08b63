"""The built site in a real Chromium, for the benchmarks and the tests."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from playwright.sync_api import Browser, Page, Playwright, Worker, sync_playwright

from pocketnash.site.build import build_site
from pocketnash.site.server import SiteServer

_NAMES = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable", "chrome")

# Resolves once site_src/src/worker/warm.ts has done its work.
WARM_START_KEPT = """async () => {
    const kept = async () => {
        const name = (await caches.keys()).find((name) => name.startsWith("pocketnash-unpacked"));
        return name && (await (await caches.open(name)).keys()).some(({ url }) => url.includes("/warm."));
    };
    for (const end = Date.now() + 180_000; !(await kept()); ) {
        if (Date.now() > end) throw new Error("The device made no snapshot.");
        await new Promise((later) => setTimeout(later, 50));
    }
}"""

# The sum of the page's layout shifts so far. Web Vitals calls up to 0.1 good.
LAYOUT_SHIFT = """async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    const observer = new PerformanceObserver(() => {});
    observer.observe({ type: "layout-shift", buffered: true });
    return observer.takeRecords().reduce((sum, { value }) => sum + value, 0);
}"""

# Chromium loads its address bar's pop-ups for each new profile, which takes most of a second. It heeds only
# the last such switch, so the rest of the list is Playwright's own.
_SWITCHED_OFF = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,PreloadTopChromeWebUI,"
    "InitialWebUI,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,"
    "LensOverlay,MediaRouter,HttpsFirstBalancedModeAutoEnable,PaintHolding,ThirdPartyStoragePartitioning,"
    "OptimizationHints,AimEnabled,AvoidCorsURLLoaderRestartOnRedirect,NetworkTimeServiceQuerying,"
    "PreconnectToSearch"
)

_FORGET = """async () => {
    if (!(await indexedDB.databases()).some(({ name }) => name === "pocketnash")) return;
    const done = (request) => new Promise((resolve) => (request.onsuccess = request.onerror = resolve));
    const database = (await done(indexedDB.open("pocketnash"))).target.result;
    if (database?.objectStoreNames.contains("remembered"))
        await done(database.transaction("remembered", "readwrite").objectStore("remembered").clear());
    database?.close();
}"""

_TIMED_CALL = """async ([endpoint, request]) => {
    const start = performance.now();
    let first;
    const onStep = () => { first ??= performance.now(); };
    const result = await pocketnash.callPython(endpoint, request, { onStep });
    return { result, first: (first - start) / 1000, seconds: (performance.now() - start) / 1000 };
}"""


def chromium_path(playwright: Playwright) -> str:
    found = os.environ.get("POCKETNASH_CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
    if not found and not Path(playwright.chromium.executable_path).exists():
        subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
    return found or playwright.chromium.executable_path


@contextmanager
def chromium() -> Iterator[Browser]:
    with (
        sync_playwright() as driver,
        driver.chromium.launch(executable_path=chromium_path(driver), args=[_SWITCHED_OFF]) as browser,
    ):
        yield browser


@contextmanager
def built_site() -> Iterator[Path]:
    if given := os.environ.get("POCKETNASH_SITE"):
        yield Path(given)
        return
    with tempfile.TemporaryDirectory() as name:
        build_site(Path(name))
        yield Path(name)


@contextmanager
def serving(site: Path, port: int = 0) -> Iterator[SiteServer]:
    """Under a sub-path, as on a project's GitHub Pages."""
    with SiteServer(site, port, "/poker/") as server:
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


@dataclass(frozen=True)
class Timing:
    result: dict[str, Any]
    first: float  # Seconds to the first step.
    seconds: float


class Tab:
    """A page of the site at `url`, and the Python that runs behind it."""

    def __init__(self, page: Page, url: str) -> None:
        self.page, self.url = page, url

    def open(self, path: str) -> Page:
        """Go to a page as a link would, keeping Python, and wait for its tools to appear."""
        if self.page.url.startswith(self.url):
            self.page.evaluate("url => pocketnash.navigate(url)", self.url + path)
        else:
            self.page.goto(self.url + path)
        self.page.locator(".pn-tool > :not(:defined)").first.wait_for(state="detached")
        return self.page

    def settle(self) -> None:
        """Wait until no tool is working."""
        self.page.locator("[data-phase=working]").first.wait_for(state="detached")

    def forget_answers(self) -> None:
        """Drop the remembered answers, so that Python has to give the next ones."""
        self.page.evaluate(_FORGET)

    def timed(self, endpoint: str, request: object) -> Timing:
        if not self.page.url.startswith(self.url):
            self.open("")
        return Timing(**self.page.evaluate(_TIMED_CALL, [endpoint, request]))

    def call(self, endpoint: str, request: object) -> dict[str, Any]:
        return self.timed(endpoint, request).result

    def python(self, code: str) -> Any:
        """Run code in Pyodide, and return what it leaves in `result`, which must suit JSON."""
        script = f"{code}\nimport json\njson.dumps(result)"
        return json.loads(self._worker().evaluate("code => pyodide.runPython(code)", script))

    def memory_mb(self) -> float:
        """Pyodide's memory, which never shrinks, so this is its peak."""
        return self._worker().evaluate("pyodide._module.memory.buffer.byteLength") / 2**20

    def cpu_seconds(self) -> float:
        """The processor time used so far by the browser's pages and their workers."""
        browser = self.page.context.browser
        assert browser
        processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
        return sum(process["cpuTime"] for process in processes if process["type"] == "renderer")

    def _worker(self) -> Worker:
        self.call("ranges.read", {})
        return [worker for worker in self.page.workers if worker.url.endswith("/worker.js")][-1]


@contextmanager
def warm_tab() -> Iterator[Tab]:
    """A tab with Python started, and no service worker saving files in the background."""
    with built_site() as site, serving(site) as server, chromium() as browser:
        tab = Tab(browser.new_context(service_workers="block").new_page(), server.url)
        tab.page.set_default_timeout(120_000)
        tab.call("ranges.read", {})
        yield tab
