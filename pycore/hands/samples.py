"""Invented hands to try the review with. Most hold a mistake; each shows another kind of reference."""

import json
from typing import NamedTuple

SITE = "Sample"  # The pages know stored samples by it, so it must never change.
_NAMES = ("Ash", "Birch", "Cedar", "Elm", "Fir", "Hazel")


class _Sample(NamedTuple):
    hero: int  # From 1, the small blind, to 6, the button.
    cards: dict[int, str]
    play: str  # PHH actions, with commas between them.
    stacks: tuple[int, ...] | None = None  # A tournament's chips, at blinds of 100 and 200.


_TO_BUTTON = "p3 f, p4 f, p5 f"
_BUTTON_OPENS = f"{_TO_BUTTON}, p6 cbr 2.5, p1 f"
_SAMPLES = (
    # A short stack folds a clear shove.
    _Sample(6, {6: "Ad5c"}, f"{_TO_BUTTON}, p6 f, p1 f", (2600, 3400, 5200, 1900, 4100, 1600)),
    # A right call of a shove, which loses.
    _Sample(
        2,
        {1: "Qc7c", 2: "Kh9h"},
        f"{_TO_BUTTON}, p6 f, p1 cbr 1700, p2 cc, p1 sm Qc7c, p2 sm Kh9h, d db Qd5s2h, d db 8c, d db 3d",
        (1700, 2300, 4400, 3100, 5000, 2300),
    ),
    # The big blind defends too little.
    _Sample(2, {2: "Kc9c"}, f"{_BUTTON_OPENS}, p2 f"),
    # A pot of three has no solution, but checking back the nuts is wrong against anyone.
    _Sample(
        6,
        {2: "9d8c", 3: "7s7c", 6: "Ah4h"},
        "p3 cc, p4 f, p5 f, p6 cc, p1 f, p2 cc, d db Kh9h2c, p2 cc, p3 cc, p6 cc, d db Jd, p2 cc, p3 cc,"
        " p6 cc, d db 6h, p2 cc, p3 cc, p6 cc, p2 sm 9d8c, p3 sm 7s7c, p6 sm Ah4h",
    ),
    # Too loose an open, and then a call of the 3-bet.
    _Sample(
        3,
        {3: "Kd8c"},
        "p3 cbr 2.5, p4 f, p5 f, p6 cbr 7.5, p1 f, p2 f, p3 cc, d db JsTs6h, p3 cc, p6 cbr 5.5, p3 f",
    ),
    # An overpair in a 3-bet pot, all in on the turn against a draw.
    _Sample(
        2,
        {2: "QhQd", 6: "AsJs"},
        f"{_BUTTON_OPENS}, p2 cbr 11, p6 cc, d db 9s5h4s, p2 cbr 7.5, p6 cc, d db 2d, p2 cbr 28, p6 cbr 81.5,"
        " p2 cc, p2 sm QhQd, p6 sm AsJs, d db 8c",
    ),
    # A missed draw calls the river with a pair that beats only bluffs.
    _Sample(
        2,
        {2: "7s6s", 6: "KhJd"},
        f"{_BUTTON_OPENS}, p2 cc, d db JsTs6h, p2 cc, p6 cbr 1.8, p2 cc, d db 2c, p2 cc, p6 cbr 6.8, p2 cc,"
        " d db Kd, p2 cc, p6 cbr 17, p2 cc, p6 sm KhJd, p2 sm 7s6s",
    ),
    # Top pair bets twice, and misses the third street of value.
    _Sample(
        6,
        {2: "KcTc", 6: "AhKd"},
        f"{_BUTTON_OPENS}, p2 cc, d db Ks8h3d, p2 cc, p6 cbr 1.8, p2 cc, d db 5c, p2 cc, p6 cbr 6.8, p2 cc,"
        " d db 2s, p2 cc, p6 cc, p2 sm KcTc, p6 sm AhKd",
    ),
)


def text() -> str:
    """As a .phhs file."""
    return "\n".join(_table(number, sample) for number, sample in enumerate(_SAMPLES, start=1))


def _table(number: int, sample: _Sample) -> str:
    seats = range(1, len(_NAMES) + 1)
    big_blind = 200 if sample.stacks else 1
    deals = [f"d dh p{seat} {sample.cards.get(seat, '????')}" for seat in seats]
    fields = {
        "variant": "NT",
        "antes": [0 for _ in seats],
        "blinds_or_straddles": [big_blind / 2, big_blind, 0, 0, 0, 0],
        "min_bet": big_blind,
        "starting_stacks": sample.stacks or [100 for _ in seats],
        "actions": [*deals, *sample.play.split(", ")],
        "players": ["You" if seat == sample.hero else name for seat, name in enumerate(_NAMES, start=1)],
        "venue": SITE,
        "hand": number,
        "_hero": "You",
        **({"_tournament": "1"} if sample.stacks else {"currency": "USD"}),
    }
    return f"[{number}]\n" + "".join(f"{key} = {json.dumps(value)}\n" for key, value in fields.items())
