"""A spot before the flop: who has entered the pot and how, and whose turn it is.

It is written as in "CO raise,BTN call,BB". Folds are left out, but for those of players who had entered.
"""

from collections.abc import Sequence

from pycore.hands.review import Stored
from pycore.table.actions import (
    ALL_IN,
    BIG_BLIND,
    CALL,
    DECISIONS,
    FOLD,
    POST,
    RAISE,
    SMALL_BLIND,
    STRADDLE,
)
from pycore.table.streets import PREFLOP

MOST_STEPS = 4
HEADS_UP = "HU "  # Starts a spot in which the small blind has the button.
_BLINDS = (SMALL_BLIND, BIG_BLIND, STRADDLE, POST)
_HALF_A_HUNDREDTH = 0.005


def spots_of(record: Stored, seats: Sequence[str]) -> dict[int, tuple[str, bool]]:
    """By the index of each decision: its spot, and whether the player went all in.

    A hand has none unless it has just the two blinds.
    """
    found: dict[int, tuple[str, bool]] = {}
    left = [player["stack"] for player in record["players"]]
    before, steps, blinds, entered = HEADS_UP * (len(seats) == 2), 0, [], set()
    for at, (street, player, kind, amount) in enumerate(record["actions"]):
        left[player] -= amount
        if kind not in DECISIONS:
            blinds += [kind] * (kind in _BLINDS)
            continue
        if (
            street != PREFLOP
            or steps > MOST_STEPS
            or (not found and sorted(blinds) != [BIG_BLIND, SMALL_BLIND])
        ):
            break
        is_all_in = left[player] < _HALF_A_HUNDREDTH
        found[at] = before + seats[player], is_all_in and kind == RAISE
        if kind != FOLD or player in entered:
            before += f"{seats[player]} {ALL_IN if is_all_in and kind == RAISE else kind},"
            steps += 1
            entered.add(player)
    return found


def seat_of(spot: str) -> str:
    return read(spot)[1]


def seats_in(spot: str) -> set[str]:
    steps, actor = read(spot)
    return {actor, *(seat for seat, _ in steps)}


def describe(spot: str) -> str:
    """What the player faces.

    >>> describe("BTN"), describe("HU SB call,BB")
    ('First in', 'Heads-up: SB limps')
    >>> describe("CO raise,BTN call,SB all-in,CO fold,BTN")
    'CO opens, BTN calls, SB goes all in, CO folds'
    """
    raises, parts = 0, list[str]()
    for seat, action in read(spot)[0]:
        raises += action in (RAISE, ALL_IN)
        verbs = {
            RAISE: f"{raises + 1}-bets" if raises > 1 else "raises" if parts else "opens",
            ALL_IN: "goes all in",
            CALL: "calls" if raises else "limps",
        }
        parts.append(f"{seat} {verbs.get(action, f'{action}s')}")
    if spot.startswith(HEADS_UP):
        return f"Heads-up: {', '.join(parts) or 'first in'}"
    return ", ".join(parts) or "First in"


def name_of(spot: str, action: str) -> str:
    """
    >>> name_of("SB", "call"), name_of("CO raise,BB", "raise"), name_of("SB all-in,BB", "call")
    ('limp', '3-bet', 'call')
    """
    raises = sum(step in (RAISE, ALL_IN) for _, step in read(spot)[0])
    return {RAISE: f"{raises + 2}-bet"}.get(action, action) if raises else {CALL: "limp"}.get(action, action)


def write(steps: Sequence[tuple[str, str]], actor: str, seats: int) -> str:
    """The reverse of `read`, at a table of so many seats.

    >>> write([("SB", "call")], "BB", 2)
    'HU SB call,BB'
    """
    return HEADS_UP * (seats == 2) + ",".join([*map(" ".join, steps), actor])


def read(spot: str) -> tuple[list[tuple[str, str]], str]:
    """Each earlier seat with its action, and the seat to act."""
    *steps, actor = spot.removeprefix(HEADS_UP).split(",")
    return [(seat, action) for step in steps for seat, _, action in [step.partition(" ")]], actor
