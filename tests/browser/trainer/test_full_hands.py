"""The Train page in any game: the player's own, watching after a fold, and the smallest phone."""

import json

from playwright.sync_api import expect

from tests.browser.trainer.test_trainer import STORED, play_hand, start

SMALLEST = {"width": 320, "height": 568}
SEED_OF_A_FOLD = 2


def name_game(tab, game):
    stored = json.dumps({"version": 1, "value": {"scale": "default", "game": game}})
    tab.page.evaluate(
        """text => {
            localStorage.setItem("pocketnash.settings", text);
            dispatchEvent(new StorageEvent("storage", { key: "pocketnash.settings" }));
        }""",
        stored,
    )


def test_the_players_game_is_the_default_until_a_drill_is_given_another(app):
    page = app.open("train/")
    name_game(app, "mtt-9-20")
    full = page.locator("[data-drill=full]")
    for drill in ("full", "preflop", "postflop"):
        expect(page.locator(f"[data-drill={drill}] summary")).to_have_text(
            "Tournament, 9 seats, 20 bb" + " · From the flop" * (drill == "postflop")
        )
    full.locator("summary").click()
    full.locator("select").nth(1).select_option("BB")
    full.get_by_label("Game").select_option("cash-2-100")
    expect(full.locator("summary")).to_have_text("Cash, heads-up, 100 bb, no rake · BB")
    name_game(app, "final-table")
    expect(full.locator("summary")).to_have_text("A final table · BB")
    full.locator("> a").click()
    page.locator("[data-phase=deciding]").wait_for()
    expect(page.locator("pn-play h2")).to_have_text("A final table")
    expect(page.locator(".pn-seat")).to_have_count(9)
    name_game(app, "spin-3-15")
    expect(app.open("train/#drill=preflop").locator("pn-play h2")).to_have_text("Spin, 3 seats, 15 bb")


def test_a_folded_hand_is_watched_to_its_end_and_adds_nothing_to_the_tally(app):
    page = start(app, "drill=pushfold&players=3&stack=8&seat=BTN")
    page.keyboard.press("f")
    page.locator("[data-phase=over]").wait_for()
    tally = page.locator(".pn-tally").inner_text()
    page.get_by_role("button", name="Watch the rest").click()
    expect(page.locator(".pn-prompt")).to_have_text("The hand is over.")
    expect(page.locator(".pn-pot")).to_contain_text("wins")
    expect(page.locator(".pn-tally")).to_have_text(tally)
    hand = page.evaluate(STORED)[-1]
    assert (len(hand["decisions"]), any(player["won"] for player in hand["players"])) == (1, True)

    page.keyboard.press("Space")
    page.locator("[data-phase=deciding][data-hands='2']").wait_for()
    page.keyboard.press("f")
    page.locator("[data-phase=over]").wait_for()
    page.keyboard.press("v")
    page.keyboard.press("Space")
    page.locator("[data-phase=deciding][data-hands='3']").wait_for()


def test_a_good_fold_can_be_watched_from_the_next_hand_which_is_then_dealt_again(app):
    app.page.emulate_media(reduced_motion="reduce")
    app.open("train/").get_by_label("Pause after good decisions too").uncheck()
    page = app.open(f"train/#drill=pushfold&players=3&stack=8&seat=BTN&seed={SEED_OF_A_FOLD}")
    page.locator("[data-phase=deciding]").wait_for()
    page.keyboard.press("f")
    second = page.locator("[data-phase=deciding][data-hands='2'] .pn-seat.hero")
    held = second.text_content()
    page.get_by_role("button", name="Watch the rest").click()
    expect(page.locator(".pn-prompt")).to_have_text("The hand is over.")
    hand = page.evaluate(STORED)[-1]
    assert (hand["seed"], any(player["won"] for player in hand["players"])) == (SEED_OF_A_FOLD, True)
    page.get_by_role("button", name="Next hand").click()
    expect(second).to_have_text(held)
    expect(page.get_by_role("button", name="Watch the rest")).to_have_count(0)


def test_a_drill_among_ready_made_opponents_comes_back_to_its_seat(app):
    page, link = app.page, "train/#drill=preflop&stack=spin-2-8&opponents=tight"
    seats, places = set(), []
    for _ in range(2):
        app.open("train/").locator(".pn-drills").wait_for()
        page.evaluate("sessionStorage.removeItem('pocketnash.hand')")
        play = app.open(link).locator("pn-play[data-phase=deciding]")
        seats.add(play.locator(".pn-seat.hero").get_attribute("data-position"))
        places.append(int(play.get_attribute("data-hands")))
    assert (len(seats), places) == (1, [places[0], places[0] + 1])


def test_the_smallest_phone_shows_the_cards_the_grade_and_the_buttons_together(app):
    app.page.set_viewport_size(SMALLEST)
    page = start(app, "drill=line&game=mtt-9-20&preflop=raise")
    for part in (".pn-scene", ".pn-offers"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    page.keyboard.press("f")
    page.locator("[data-phase=over]").wait_for()
    for part in (".pn-seat.hero", ".pn-grade", ".pn-options", ".pn-offers"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    options, controls = (page.locator(part).bounding_box() for part in (".pn-options", ".pn-play-controls"))
    assert options["y"] + options["height"] <= controls["y"]
    assert not app.scrolls_sideways()


def test_a_raked_hand_is_played_to_its_end_and_dealt_again_from_history(app):
    link = "drill=line&stacks=12,12&sb=0.5&bb=1&rake=5%25&rake_cap=1&preflop=all-in"
    hand = play_hand(start(app, link))
    assert hand["rake"] == 1 == -sum(player["net"] for player in hand["players"])
    page = start(app, f"drill=spot&hand={hand['key']}&at={hand['decisions'][0]['at']}")
    expect(page.locator(".pn-stakes")).to_have_text("Rake 5%, up to 1 bb")
