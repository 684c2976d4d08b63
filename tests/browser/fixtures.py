"""The built site under a sub-path, in Chromium."""

from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from benchmarks.browser import Tab, built_site, chromium, serving
from pocketnash.paths import SITE_SRC

PHONE = {"width": 360, "height": 740}
DESKTOP = {"width": 1280, "height": 900}
PATIENCE_MS = 90_000


class WatchedTab(Tab):
    """Collects what should never happen: console errors, and requests to another origin."""

    def __init__(self, context, url):
        super().__init__(context.new_page(), url)
        self.faults = []
        self.page.set_default_timeout(PATIENCE_MS)
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("console", lambda line: self.faults.append(line.text) if line.type == "error" else None)
        context.on("request", self._check_origin)

    def _check_origin(self, request):
        if not request.url.startswith((self.url, "blob:", "data:")):
            self.faults.append(f"a request left the site: {request.url}")

    def forget(self):
        """Empties local storage, and drops the remembered answers."""
        self.page.evaluate("localStorage.clear()")
        self.forget_answers()

    def accessibility_faults(self):
        """What axe rates serious or critical on the page as it stands."""
        self.page.evaluate((SITE_SRC / "node_modules/axe-core/axe.min.js").read_text())
        found = self.page.evaluate("axe.run({ resultTypes: ['violations'], preload: false })")["violations"]
        serious = [fault for fault in found if fault["impact"] in ("serious", "critical")]
        return [(fault["id"], fault["nodes"][0]["html"][:200]) for fault in serious]

    def scrolls_sideways(self):
        return self.page.evaluate("document.documentElement.scrollWidth > innerWidth")


@pytest.fixture(scope="session")
def site():
    with built_site() as folder:
        yield folder


@pytest.fixture(scope="session")
def site_url(site):
    with serving(site) as server:
        yield server.url


@pytest.fixture(scope="session")
def browser():
    expect.set_options(timeout=PATIENCE_MS / 3)
    with chromium() as running:
        yield running


@pytest.fixture(scope="session")
def _warm_tab(browser, site_url):
    permissions = ["clipboard-read", "clipboard-write"]
    with browser.new_context(service_workers="block", permissions=permissions) as context:
        yield WatchedTab(context, site_url)


@pytest.fixture
def app(_warm_tab):
    """A desktop tab on the manual's first page, that has forgotten the last test. Python stays warm."""
    _warm_tab.page.set_viewport_size(DESKTOP)
    _warm_tab.page.emulate_media(color_scheme="light", media="screen", reduced_motion="no-preference")
    _warm_tab.open("manual/")
    _warm_tab.forget()
    _warm_tab.faults.clear()
    yield _warm_tab
    assert _warm_tab.faults == []


@pytest.fixture
def serve():
    """Starts a server of the test's own for a folder."""
    with ExitStack() as servers:
        yield lambda folder: servers.enter_context(serving(folder))


@pytest.fixture
def visitor(browser, site_url, serve):
    """Opens a tab in a new profile. The options are those of Playwright's `new_context`.

    It asks for `serve` so that the tabs close before any server stops.
    """
    tabs = []

    def arrive(url=site_url, **options):
        tabs.append(WatchedTab(browser.new_context(**{"service_workers": "block"} | options), url))
        return tabs[-1]

    yield arrive
    for tab in tabs:
        tab.page.context.close()
    assert [fault for tab in tabs for fault in tab.faults] == []
