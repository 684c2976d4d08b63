"""What the tests of the study screen share."""

import re

from playwright.sync_api import expect

from pycore.cards.deck import CARD_NAMES, format_cards
from pycore.strategy.postflop.pots import library

# The library's smallest pot to solve on from.
GAME, LINE = "mtt-6-40", library.spot("40bb-btn-sb-3bet").line.replace(" ", ",")
FLOP = format_cards(library.flops[0])
TURN, RIVER = [name for name in CARD_NAMES[::7] if name not in FLOP][:2]
TO_RIVER = f"check,check,{TURN},check,check,{RIVER}"


def press(page, seat, move):
    """In the seat's last turn of the strip."""
    page.locator(".pn-turns").get_by_role("group", name=seat, exact=True).last.get_by_role(
        "button", name=move
    ).click()


def open_tab(page, title):
    page.get_by_role("group", name="Details").get_by_role("button", name=title, exact=True).click()


def heading_of(page):
    return page.locator(".pn-study-head h2")


def walk_to_the_river(page):
    """From a first visit to the screen, by taps alone."""
    heading, source = heading_of(page), page.locator(".pn-study-source")
    expect(heading).to_have_text("LJ first in")
    page.get_by_role("combobox", name="Game").select_option("Tournament, 6 seats")
    page.get_by_role("combobox", name="Stacks").select_option(GAME)
    expect(source).to_contain_text("40 bb")
    for seat, move, then in (
        ("BTN", "Open", "SB facing an open"),
        ("SB", "3-bet", "BB facing a 3-bet"),
        ("BB", "Fold", "BTN facing a 3-bet"),
        ("BTN", "Call", "Flop: SB vs BTN"),
    ):
        press(page, seat, move)
        expect(heading).to_have_text(then)
    for cards in FLOP, TURN, RIVER:
        for card in re.findall("..", cards):
            page.locator(f".pn-study-choices [data-card='{card}']").click()
        expect(heading).to_contain_text("SB to act")
        expect(source).to_contain_text("From the library" if cards == FLOP else "Solved on this device")
        press(page, "SB", "Check")
        expect(heading).to_contain_text("BTN to act")
        page.locator("[data-action=check]").click()
    expect(heading).to_contain_text("Showdown")
    assert f"post={TO_RIVER},check,check" in page.url
