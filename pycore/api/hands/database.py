"""The tables that the reports read, and the filters that every report takes.

A page makes each block's tables once, and keeps them. Before a report it says which blocks there are, and
sends those that are missing here.
"""

from collections.abc import Callable
from datetime import date
from typing import TypedDict

import numpy as np

from pycore.api.grading.fields import readable
from pycore.api.request import Flag, Request
from pycore.arrays import Bools
from pycore.errors import InputError, quoted
from pycore.hands.results import PLAIN_CHIPS, TOURNAMENTS
from pycore.hands.stats import selection
from pycore.hands.stats.database import Database, present
from pycore.hands.stats.selection import DEPTHS, GAMES, TABLE_SIZES, Filters
from pycore.hands.stats.tables import LAYOUTS, SEATS, StoredTable, make_tables, seconds

_DAY = 24 * 60 * 60
_LEDGERS = {TOURNAMENTS: "Tournaments", PLAIN_CHIPS: "Cash, in chips"}
_GAME_LABELS = ("Cash", "Tournaments")

HELD = Database()


class TablesFields(TypedDict, total=False):
    hands: list[object]  # As they are stored, each with a hero.
    tables: list[str]


class BlockTables(TypedDict):
    tables: dict[str, StoredTable]


class SentTable(TypedDict):
    stamp: str  # Of its block.
    name: str
    size: int  # In bytes.
    words: list[str]


class SentRows(TypedDict, total=False):
    name: str
    content: object  # A stream.


class HoldFields(TypedDict, total=False):
    stamps: list[str]
    tables: list[str]
    sent: list[SentTable]
    files: list[SentRows]  # One, with the rows of all that is sent. In JSON they would be far slower to read.


class MissingBlocks(TypedDict):
    missing: list[str]  # The stamps of the blocks that lack a table,
    tables: list[str]  # and the tables that any of them lacks.


class FilterFields(TypedDict, total=False):
    samples: Flag  # The sample hands, instead of the others.
    site: str
    stake: str
    game: str
    position: str
    depth: str
    players: str
    since: str  # Days, as in 2024-03-09. Both are included.
    until: str


class HandGroup(TypedDict):
    name: str
    label: str
    hands: int


class ReportScope(TypedDict):
    own: int
    unreadable: int
    choices: dict[str, list[tuple[str, str]]]  # For each filter, its values with their labels.
    matching: int  # This and the rest are of the hands that pass the filters.
    stages: list[int]  # How many are at each stage of the analysis.
    games: list[HandGroup]  # This and the next have the largest first.
    ledgers: list[HandGroup]


def tables(request: Request[TablesFields]) -> BlockTables:
    return {"tables": make_tables(request.items("hands"), request.items("tables"))}


def hold(request: Request[HoldFields]) -> MissingBlocks:
    with readable("table"):
        HELD.keep(request.items("stamps"))
        for file in request.items("files", []):
            rows, start = memoryview(bytearray(file["content"].read())), 0
            for sent in request.items("sent"):
                HELD.add(sent["stamp"], sent["name"], rows[start : start + sent["size"]], sent["words"])
                start += sent["size"]
        lacking = [name for name in request.items("tables", list(LAYOUTS)) if HELD.missing([name])]
        return {"missing": HELD.missing(lacking), "tables": lacking}


def scope(request: Request[FilterFields]) -> ReportScope:
    filters, hands, words = read_filters(request), HELD.rows("hands"), HELD.words("hands")
    own, chosen = selection.own_hands(HELD, filters.samples), selection.passing(HELD, filters)

    def named(column: str, among: Bools) -> list[str]:
        return [words[word] for word in present(hands[column][among])]

    def size_of(stake: str) -> float:
        return float(hands["big_blind"][HELD.has_word("hands", "stake", stake).argmax()])

    menus = {
        "site": sorted(named("site", hands["readable"])),
        "stake": sorted(named("stake", own), key=size_of),
        "position": [SEATS[seat] for seat in present(hands["seat"][own])],
    }
    ledgers = {name: _LEDGERS.get(name, f"Cash, {name}") for name in named("ledger", chosen)}
    return {
        "own": int(own.sum()),
        "unreadable": int((~hands["readable"]).sum()),
        "choices": {
            **{key: [(value, value) for value in values] for key, values in menus.items()},
            "depth": selection.bands_among(DEPTHS, hands["depth"][own]),
            "players": selection.bands_among(TABLE_SIZES, hands["players"][own]),
        },
        "matching": int(chosen.sum()),
        "stages": np.bincount(hands["stage"][chosen]).tolist(),
        "games": _groups(
            dict(zip(GAMES, _GAME_LABELS, strict=True)), lambda game: chosen & selection.in_game(HELD, game)
        ),
        "ledgers": _groups(ledgers, lambda name: chosen & HELD.has_word("hands", "ledger", name)),
    }


def read_filters(request: Request[FilterFields]) -> Filters:
    return Filters(
        request.flag("samples"),
        request.text("site", ""),
        request.text("stake", ""),
        request.choice("game", GAMES) if request.has("game") else "",
        request.text("position", ""),
        DEPTHS[request.choice("depth", DEPTHS)] if request.has("depth") else None,
        TABLE_SIZES[request.choice("players", TABLE_SIZES)] if request.has("players") else None,
        _midnight(request, "since") if request.has("since") else None,
        _midnight(request, "until") + _DAY if request.has("until") else None,
    )


def chosen_hands(request: Request[FilterFields]) -> Bools:
    return selection.passing(HELD, read_filters(request))


def currency_of(ledger: str) -> str:
    return "" if ledger in _LEDGERS else ledger


def _midnight(request: Request[FilterFields], key: str) -> float:
    try:
        return seconds(date.fromisoformat(request.text(key).strip()).isoformat())
    except ValueError:
        raise InputError(f"{quoted(request.get(key))} is not a day, such as 2024-03-09.", key) from None


def _groups(labels: dict[str, str], members: Callable[[str], Bools]) -> list[HandGroup]:
    sizes = {name: int(members(name).sum()) for name in labels}
    names = sorted(filter(sizes.get, sizes), key=lambda name: (-sizes[name], name))
    return [{"name": name, "label": labels[name], "hands": sizes[name]} for name in names]
