"""What this device has answered before opens without Python, for as long as it is true."""

import pytest
from playwright.sync_api import expect

from pycore import api

LINK = "tools/range/#text=KK"
_STORE = """async ([mode, code]) => {
    const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await done(indexedDB.open("pocketnash"));
    const store = database.transaction("remembered", mode).objectStore("remembered");
    const result = await done(code === "keys" ? store.getAllKeys() : store.put(...code));
    database.close();
    return result;
}"""


def kept(page):
    return page.evaluate(_STORE, ["readonly", "keys"])


def wait_until_kept(page, words):
    for _ in range(600):
        if any(words in key for key in kept(page)):
            return
        page.wait_for_timeout(50)
    pytest.fail(f"no answer for {words} was kept")


@pytest.fixture
def answered(app):
    page = app.open(LINK)
    expect(page.locator("pn-range")).to_have_attribute("data-phase", "done")
    wait_until_kept(page, "KK")
    return app


def test_a_link_is_answered_again_without_python_until_the_data_is_erased(answered):
    other = answered.page.context.new_page()
    other.route("**/worker.js", lambda route: route.fulfill(content_type="text/javascript"))
    tool = other.locator("pn-range")
    try:
        other.goto(answered.url + LINK)
        expect(tool).to_have_attribute("data-phase", "done")
        expect(tool.locator(".pn-grid td.range")).to_have_count(1)
        other.evaluate("location.hash = 'text=QQ'")
        expect(tool).to_contain_text("Starting up")
        expect(tool).not_to_have_attribute("data-answer", "current")
    finally:
        other.close()

    page = answered.open("settings/")
    page.get_by_role("button", name="Erase everything").click()
    page.get_by_role("button", name="Yes, erase").click()
    expect(page.get_by_text("Everything was erased.")).to_be_visible()
    assert kept(page) == []


def test_the_oldest_answers_make_way(answered):
    page = answered.page
    ledger, answer = kept(page)
    page.evaluate(_STORE, ["readwrite", [[[answer.removeprefix(ledger), 16_000_000]], ledger]])
    page.get_by_role("textbox", name="Range").fill("JJ")
    wait_until_kept(page, "JJ")
    assert kept(page) == [ledger, answer.replace("KK", "JJ")]


def test_an_answer_of_another_release_is_neither_shown_nor_kept(answered):
    page = answered.page
    ledger, answer = kept(page)
    answered.forget()
    old = answer.replace(ledger, ledger.replace("app-", "app-0"))
    page.evaluate(_STORE, ["readwrite", [api.call("ranges.read", {"text": "22+"}), old]])
    answered.open("manual/")
    expect(answered.open(LINK).locator(".pn-grid td.range")).to_have_count(1)
    wait_until_kept(page, answer)
    assert kept(page) == [ledger, answer]


def test_an_answer_given_in_place_of_a_saved_solve_is_not_kept(app):
    """Or the back button would show it again after the file is opened."""
    spot = "tools/solver/#board=Ks9s4c2h7d&oop=KK,QJs&ip=AK&pot=10&stack=10"
    page = app.open(f"{spot}&file=0badf11e")
    expect(page.locator("pn-solver[data-phase=done]")).to_contain_text("open its file again")
    app.open(f"{spot}&line=check")
    wait_until_kept(page, '"check"')
    assert not any("0badf11e" in key for key in kept(page))
