"""A block of stored hands as compact tables. They depend on no setting, so the browser keeps them.

Only hands with a hero are given. `hands` and `own` have a row for each, and a row of the other tables names
its hand by that place. A column of words holds places in its table's list of words, where 0 is the empty one.
"""

import base64
import math
from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from pycore.cards.combos import COMBO_COUNT, COMBO_NAMES
from pycore.grading.records import is_graded
from pycore.grading.stored import StoredDecision
from pycore.hands import lines
from pycore.hands.results import ledger_of
from pycore.hands.review import Stored, knows_stacks
from pycore.hands.stats.catalogue import MOVE_OF, WAGERED
from pycore.hands.stats.counting import Counts, count, rake_paid
from pycore.hands.stats.names import is_named
from pycore.hands.stats.spots import spots_of
from pycore.hands.summary import ev_loss
from pycore.packed_rows import Words
from pycore.table.seats import seat_names

VERSION = 2  # It rises with the layout, and with whatever decides what a table holds.

Rows = NDArray[np.void]
Column = NDArray[Any]
SEATS = seat_names(23)  # As many as a deck can deal to. A column of seats holds places in this.
NO_CARDS = COMBO_COUNT
SHOVED = WAGERED + 1  # In `pool`, a raise of the whole stack.
FREQUENCY_UNITS = 10_000
EPOCH = datetime(1970, 1, 1)

_WORD = "<u4"
_HAND = ("hand", "<u2")
_COUNTS = [("seat", "u1"), ("chances", "<u4"), ("counts", "<u4"), ("decisions", "u1"), ("wagers", "u1")]
LAYOUTS: dict[str, np.dtype[np.void]] = {
    "hands": np.dtype(
        [
            ("time", "<f8"),  # Seconds since `EPOCH`, or NaN.
            ("big_blind", "<f8"),  # This and the next three are in money.
            ("won", "<f8"),
            ("adjusted", "<f8"),
            ("rake", "<f4"),
            ("lost", "<f4"),  # EV, in big blinds.
            ("depth", "<f4"),  # In big blinds, or NaN.
            ("site", _WORD),
            ("stake", _WORD),
            ("ledger", _WORD),
            ("event", _WORD),
            ("cards", "<u2"),
            ("seat", "u1"),
            ("players", "u1"),
            ("stage", "u1"),
            ("showdown", "?"),
            ("all_in", "?"),
            ("readable", "?"),  # A damaged hand has a blank row.
            ("key", "S24"),
        ]
    ),
    "steps": np.dtype([_HAND, ("under", _WORD), ("step", _WORD), *lines.MARK_FIELDS]),
    "own": np.dtype(_COUNTS),
    "decisions": np.dtype(
        [
            _HAND,
            ("at", "<u2"),
            ("chances", "<u4"),
            ("spot", _WORD),
            ("move", "u1"),
            ("graded", "?"),
            ("lost", "<f4"),
            ("freq", "<u2", 4),  # The reference's, for each move, in `FREQUENCY_UNITS`.
            ("costs", "<f4", 4),  # What each move loses at its best size, in big blinds.
        ]
    ),
    "rivals": np.dtype([_HAND, ("name", _WORD), ("won", "<f4"), ("cards", "<u2"), *_COUNTS]),  # `won` in bb.
    "pool": np.dtype([_HAND, ("spot", _WORD), ("depth", "<f4"), ("move", "u1")]),
}
QUICK = ("hands", "steps")  # These need no walk through the actions.

_SEAT_PLACES = {seat: place for place, seat in enumerate(SEATS)}
_COMBOS = {name: combo for combo, name in enumerate(COMBO_NAMES)}
_COMBOS |= {name[2:] + name[:2]: combo for name, combo in _COMBOS.items()}
_UNGRADED = (False, 0, (0,) * 4, (0,) * 4)
_BLANK = {name: np.zeros(1, LAYOUTS[name])[0].item() for name in ("hands", "own")}
_DAMAGE = (ValueError, LookupError, TypeError, AttributeError, ArithmeticError, StopIteration)

_Row = tuple[Any, ...]


class StoredTable(TypedDict):
    rows: str  # In base64.
    words: list[str]


WORD_COLUMNS = {
    "hands": ("site", "stake", "ledger", "event"),
    "steps": ("under", "step"),
    "own": (),
    "decisions": ("spot",),
    "rivals": ("name",),
    "pool": ("spot",),
}


def make_tables(hands: Sequence[Stored], wanted: Collection[str]) -> dict[str, StoredTable]:
    """Of hands as the browser stores them. If only `QUICK` tables are wanted those are made, or else all."""
    names = QUICK if set(wanted) <= set(QUICK) else tuple(LAYOUTS)
    words = {name: Words() for name in names}
    rows: dict[str, list[_Row]] = {name: [] for name in names}
    for place, hand in enumerate(hands):
        try:
            found = {"hands": [_hand(hand, words["hands"])], "steps": _steps(hand, place, words["steps"])}
            if names != QUICK:
                found |= _walked(hand, place, words)
        except _DAMAGE:
            found = {name: [blank] for name, blank in _BLANK.items() if name in rows}
        for name, own in found.items():
            rows[name] += own
    return {
        name: {
            "rows": base64.b64encode(np.array(rows[name], LAYOUTS[name]).tobytes()).decode(),
            "words": list(words[name]),
        }
        for name in names
    }


def rival_word(site: str, name: str) -> str:
    """A name is one player only within its site."""
    return f"{site}\n{name}"


def site_and_name(word: str) -> tuple[str, str]:
    site, _, name = word.partition("\n")
    return site, name


def player_rows(seated: Sequence[tuple[Stored, int]]) -> Rows:
    """Rows as in `own`, for one player of each record."""
    return np.array([_counts(count(record), player) for record, player in seated], LAYOUTS["own"])


def seconds(time: str) -> float:
    return (datetime.fromisoformat(time) - EPOCH).total_seconds() if time else math.nan


def _hand(hand: Stored, words: Words) -> _Row:
    record, row = hand["record"], hand["row"]
    hero, summary, big_blind = record["hero"], row.get("summary", {}), float(record["big_blind"])
    won = float(record["players"][hero]["result"])
    return (
        seconds(row["time"]),
        big_blind,
        won,
        summary["adjusted"] * big_blind if "adjusted" in summary else won,
        rake_paid(record, hero),
        float(summary.get("lost", 0)),
        _depths(record)[hero],
        words[row["site"]],
        words[row["stake"]],
        words[ledger_of(row["tournament"], row["currency"])],
        words[row["event"]],
        _COMBOS.get(row["cards"], NO_CARDS),
        _SEAT_PLACES[row["position"]],
        len(record["players"]),
        int(row.get("stage", 0)),
        row["showdown"],
        "adjusted" in summary,
        True,
        hand["key"].encode("ascii"),
    )


def _depths(record: Stored) -> list[float]:
    """Each player's stack, or that of the deepest opponent if it is less."""
    stacks = [player["stack"] for player in record["players"]]
    if not knows_stacks(record):
        return [math.nan] * len(stacks)
    most, big_blind = min(sorted(stacks)[-2], record["cap"] or math.inf), record["big_blind"]
    return [(stack if stack < most else most) / big_blind for stack in stacks]


def _steps(hand: Stored, place: int, words: Words) -> list[_Row]:
    summary = hand["row"].get("summary", {})
    steps = lines.steps_of(summary.get("line", ""), summary.get("marks", ""))
    return [(place, words[under], words[step], *marks) for under, step, marks in steps]


def _walked(hand: Stored, place: int, words: Mapping[str, Words]) -> dict[str, list[_Row]]:
    record = hand["record"]
    hero, site, found = record["hero"], record["site"], count(record)
    spots, depths = spots_of(record, found.seats), _depths(record)
    reviewed = {decision["at"]: decision for decision in hand.get("review", {}).get("decisions", ())}
    own_name, decisions, pool = record["players"][hero]["name"], [], []
    for at, player, move, chances in found.turns:
        spot, is_shove = spots.get(at, ("", False))
        if player == hero:
            decisions.append((place, at, chances, words["decisions"][spot], move, *_graded(reviewed.get(at))))
        elif spot:
            pool.append((place, words["pool"][spot], depths[player], SHOVED if is_shove else move))
    rivals = [
        (
            place,
            words["rivals"][rival_word(site, rival["name"])]
            if is_named(site, rival["name"], own_name)
            else 0,
            rival["result"] / record["big_blind"],
            _COMBOS.get(rival.get("cards", ""), NO_CARDS),
            *_counts(found, player),
        )
        for player, rival in enumerate(record["players"])
        if player != hero
    ]
    return {"own": [_counts(found, hero)], "decisions": decisions, "rivals": rivals, "pool": pool}


def _counts(found: Counts, player: int) -> _Row:
    seat = _SEAT_PLACES[found.seats[player]]
    return seat, found.chances[player], found.counts[player], found.decisions[player], found.wagers[player]


def _graded(decision: StoredDecision | None) -> _Row:
    if decision is None or not is_graded(decision):
        return _UNGRADED
    shares, worth = [0] * 4, [-math.inf] * 4
    for option in decision["options"]:
        move = MOVE_OF[option["action"]]
        shares[move] += round(option["freq"] * FREQUENCY_UNITS)
        worth[move] = max(worth[move], option.get("ev", 0))
    best = max(worth)
    return True, ev_loss(decision), shares, [best - own for own in worth]
