"""A tool has its shape when its page first appears, and nothing jumps."""

import pytest

from benchmarks.browser import LAYOUT_SHIFT
from tests.browser.fixtures import DESKTOP, PHONE

# Whether any frame was drawn, or any page put in, with a tool that had no code yet.
_WATCH = """{
    const look = () => (window.hadGap ||= Boolean(document.querySelector(".pn-tool > :not(:defined)")));
    const each = () => (look(), requestAnimationFrame(each));
    requestAnimationFrame(each);
    addEventListener("pn-route", look);
}"""


@pytest.fixture
def watched(visitor):
    def arrive(viewport):
        tab = visitor(viewport=viewport)
        tab.page.context.route("**/worker.js", lambda route: route.fulfill(content_type="text/javascript"))
        tab.page.add_init_script(_WATCH)
        return tab

    return arrive


@pytest.mark.parametrize(
    ("viewport", "paths"),
    [
        (PHONE, ["tools/three-bet-shove/", "tools/equity/", "hands/statistics/"]),
        (DESKTOP, ["tools/push-fold/", "tools/icm/", "learn/pot-odds/"]),
    ],
    ids=["phone", "desktop"],
)
def test_nothing_moves_while_a_page_loads(watched, viewport, paths):
    tab = watched(viewport)
    for path in paths:
        tab.page.goto(tab.url + path)
        tab.settle()
        assert tab.page.evaluate(LAYOUT_SHIFT) < 0.01, path
        assert tab.page.evaluate("window.hadGap") is False, path


def test_a_link_within_the_site_brings_its_tool_along(watched):
    tab = watched(DESKTOP)
    tab.open("manual/")
    assert tab.open("tools/three-bet-shove/").evaluate("window.hadGap") is False
