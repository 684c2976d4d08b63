"""No tool shows or copies an answer under input that it is not for."""

from playwright.sync_api import expect

from tests.browser.tournament.test_icm_calculator import PUBLISHED, equities


def test_stopping_before_an_answer_leaves_none(visitor):
    tab = visitor()
    tab.page.context.route(
        "**/worker.js", lambda route: route.fulfill(body="", content_type="text/javascript")
    )
    page = tab.open("tools/equity/")
    figure = page.locator(".pn-equity-figure").first
    expect(figure).to_be_visible()
    page.get_by_role("textbox", name="Player 1").fill("72o")
    expect(figure).to_be_hidden()
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".pn-status")).to_contain_text("before there was an answer")
    expect(figure).to_be_hidden()
    expect(page.get_by_role("button", name="Copy result")).to_be_hidden()
    page.get_by_role("button", name="Reset").click()
    expect(figure).to_be_visible()


def test_an_error_blanks_the_deal_in_its_place_and_nothing_is_copied(app):
    page = app.open(PUBLISHED)
    app.settle()
    page.evaluate("navigator.clipboard.writeText('untouched')")
    below = page.get_by_role("textbox", name="Left to play for")
    place = below.bounding_box()
    page.get_by_role("textbox", name="Player 2's stack").fill("3o")
    expect(page.get_by_role("alert")).to_be_visible()
    expect(equities(page).first).to_be_hidden()
    page.locator("[data-copy]").first.dispatch_event("click")
    assert page.evaluate("navigator.clipboard.readText()") == "untouched"
    assert below.bounding_box() == place


def test_a_list_that_cannot_be_read_is_kept(app):
    page = app.open("tools/icm/")
    page.get_by_role("button", name="Paste a list").click()
    box = page.get_by_role("textbox", name="Stacks", exact=True)
    box.fill("Ann 5000\nBo 3ooo")
    page.get_by_role("button", name="Player by player").click()
    expect(page.get_by_text("The list stays until it can be read")).to_be_visible()
    expect(box).to_have_value("Ann 5000\nBo 3ooo")
    box.fill("Ann 5000\nBo 3000")
    page.get_by_role("button", name="Player by player").click()
    expect(page.get_by_role("textbox", name="Player 2's stack")).to_have_value("3000")


def test_a_flop_report_does_not_come_back_under_another_spot(app):
    page = app.open("tools/flop/#spot=40bb-btn-sb-3bet&view=report")
    expect(page.locator("pn-flop-report table").first).to_be_visible()
    drawn = page.get_by_role("combobox", name="Spot").evaluate("""async (box) => {
        const tool = box.closest("pn-study");
        box.value = "100bb-co-btn-3bet";
        box.dispatchEvent(new Event("change"));
        await tool.updateComplete;
        return tool.querySelectorAll("pn-flop-report").length;
    }""")
    assert drawn == 0
    expect(page.locator("pn-flop-report table").first).to_be_visible()


def test_the_flop_before_an_error_is_not_opened_in_the_solver(app):
    page = app.open("tools/flop/")
    page.get_by_role("button", name="Ranges").click()
    link = page.get_by_role("link", name="Open in the solver")
    expect(link).to_be_visible()
    page.evaluate("document.querySelector('pn-study').set({ flop_ip_bets: 'lots' })")
    expect(page.get_by_role("alert")).to_contain_text("lots")
    expect(link).to_be_hidden()
