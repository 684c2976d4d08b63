"""One node of a solution as the pages draw it. Shares run from 0 to 1.

EVs are in chips or, in a tournament, in prize money. Either way folding is worth 0.
"""

from collections.abc import Sequence
from typing import Literal, NotRequired, TypedDict

import numpy as np

from pycore.api.request import Request
from pycore.api.solver.line import TrailAction, TrailCard, TreeOption, options, trail
from pycore.arrays import Bools, Floats
from pycore.cards.combos import COMBO_CLASS, COMBO_COUNT, COMBO_NAMES, class_totals, unblocked
from pycore.cards.deck import CARD_NAMES
from pycore.cards.made_hands import DRAWS, holdings
from pycore.cards.range_text import format_range
from pycore.postflop.lines import FollowedLine
from pycore.postflop.locks import locks_at
from pycore.postflop.ranges import HOLDINGS, RangeAt, combo_titles, line_chance
from pycore.postflop.views import RARE_LINE, View


class NodeFields(TypedDict, total=False):
    line: str
    only: str  # A key of HOLDINGS. It narrows the grids and the lists of combos to the hands that have it.


class HandFigures(TypedDict):
    classes: list[float | None]  # For each of the 169.
    combos: list[float | None]  # For each of a range's `names`.


class HandWeights(TypedDict):
    classes: list[float]
    combos: list[float]


class RangeAction(TypedDict):
    freq: HandFigures
    ev: HandFigures
    text: str


class RangeHolding(TypedDict):
    name: str
    label: str
    draw: bool
    share: float
    equity: float
    freq: list[float]


class NodeRange(TypedDict):
    ev: float | None
    equity: float
    realized: float | None
    count: float
    text: str
    names: list[str]
    cells: list[int]
    made: list[str]
    weight: HandWeights
    evs: HandFigures
    equities: HandFigures
    actions: list[RangeAction]  # Empty unless the player is to act.
    holdings: list[RangeHolding]
    distribution: list[float]


class NodeAction(TreeOption):
    freq: float


class NodePrizes(TypedDict):
    """For each player, in a tournament."""

    pot: list[float]  # The prize money between taking the pot and giving it up.
    expected: list[float]  # All the prize money that the range expects.
    stacks: list[float]  # Behind, in chips.


class TreeNode(TypedDict):
    line: str
    trail: list[TrailAction | TrailCard]
    note: str
    kind: Literal["decision", "deal", "fold", "showdown", "all-in"]
    player: int
    board: list[str]
    pot: float
    behind: list[float]
    to_call: float
    opens_street: bool
    locked: bool
    chance: float
    rare: bool
    possible: bool
    only: str
    actions: list[NodeAction]
    players: list[NodeRange]
    seats: list[str]  # What each player is called.
    cards: NotRequired[dict[str, list[float]]]  # Both players' EVs after each next card.
    prizes: NotRequired[NodePrizes]


def read_only(request: Request[NodeFields]) -> str:
    return request.choice("only", HOLDINGS) if request.has("only") else ""


def describe(
    line: FollowedLine, view: View, seats: Sequence[str], only: str = "", units: Sequence[float] = ()
) -> TreeNode:
    """With each player's unit, EVs are chips even in a tournament, as `RangeAt` has it."""
    spot, node, chance = line.spot, view.node, line_chance(line.spot, view)
    shown = shown_combos(view, only)
    played = zip(options(spot, node), view.frequencies.tolist(), strict=True)
    oop, ip = (RangeAt(view, player, units[player] if units else None) for player in (0, 1))
    titles = combo_titles(view.board)
    described: TreeNode = {
        "line": " ".join(line.words),
        "trail": trail(line),
        "note": line.note,
        "kind": "all-in" if line.is_all_in else node.kind,
        "player": node.player,
        "board": [CARD_NAMES[card] for card in view.board],
        "pot": view.pot,
        "behind": [spot.menu.stack - spent for spent in node.spent],
        "to_call": max(node.spent) - node.spent[node.player] if node.actions else 0,
        "opens_street": line.opens_street,
        "locked": any(locks_at(spot, line.end)),
        "chance": chance,
        "rare": chance < RARE_LINE,
        "possible": bool(view.weights.any()),
        "only": HOLDINGS.get(only, ""),
        "actions": [{**option, "freq": share} for option, share in played],
        "players": [_range(oop, ip, shown, titles), _range(ip, oop, shown, titles)],
        "seats": list(seats),
    }
    if not units and (stakes := spot.prize_stakes):
        described["prizes"] = {
            "pot": [view.pot_worth(player) for player in (0, 1)],
            "expected": [float(view.expected(player, view.range_ev[player])) for player in (0, 1)],
            "stacks": [stack - spent for stack, spent in zip(stakes.stacks, node.spent, strict=False)],
        }
    return described


def shown_combos(view: View, only: str) -> Bools:
    return holdings(view.board)[only] if only else np.ones(COMBO_COUNT, dtype=np.bool_)


def _range(own: RangeAt, other: RangeAt, shown: Bools, titles: list[str]) -> NodeRange:
    view, player = own.view, own.player
    reach, weights, live = view.reach[player], view.weights[player], view.faced[player] > 0
    # Against the heaviest combo, so that the range of a rare line still fills the grid.
    relative = reach / (reach.max() or 1)
    digits = max(2, 4 - int(np.floor(np.log10(abs(view.pot_worth(player)) or 1))))
    listed = np.flatnonzero(shown & view.hands[player])[::-1]

    def figures(values: Floats, places: int, known: Bools = live, by: Floats = weights) -> HandFigures:
        """By class, as a mean weighted `by`, and by listed combo. Null where nothing is `known`."""
        totals = class_totals(by * shown)
        means = class_totals(values * by * shown) / np.where(totals > 0, totals, 1)
        return {
            "classes": _where(totals > 0, _rounded(means, places)),
            "combos": _where(known[listed], _rounded(values[listed], places)),
        }

    nothing = np.zeros(COMBO_COUNT)
    possible = class_totals(unblocked(view.board).astype(np.float64))
    return {
        "ev": own.ev(other),
        "equity": float(view.range_equity[player]),
        "realized": own.realized(other),
        "count": float(reach.sum()),
        "text": format_range(relative * shown, 3),
        "names": [COMBO_NAMES[combo] for combo in listed.tolist()],
        "cells": COMBO_CLASS[listed].tolist(),
        "made": [titles[combo] for combo in listed.tolist()],
        "weight": {
            "classes": _rounded(class_totals(relative * shown) / np.maximum(possible, 1), 3),
            "combos": _rounded(relative[listed], 3),
        },
        "evs": figures(nothing, 0, nothing > 0, nothing) if own.evs is None else figures(own.evs, digits),
        "equities": figures(view.equity[player], 4),
        "actions": [
            {
                "freq": figures(shares, 3, view.hands[player], reach),
                "ev": figures(values, digits),
                "text": format_range(relative * shares * shown, 3),
            }
            for shares, values in (zip(view.strategy, own.action_evs, strict=True) if own.is_acting else ())
        ],
        "holdings": [
            {
                "name": name,
                "label": HOLDINGS[name],
                "draw": name in DRAWS,
                "share": round(share, 4),
                "equity": round(equity, 4),
                "freq": _rounded(mix, 3),
            }
            for name, share, equity, mix in own.by_holding()
        ],
        "distribution": _rounded(own.distribution(), 4),
    }


def _rounded(values: Floats, places: int) -> list[float]:
    return (values.round(places) + 0.0).tolist()  # Adding zero turns -0 into 0.


def _where(known: Bools, values: list[float]) -> list[float | None]:
    return [value if has else None for value, has in zip(values, known.tolist(), strict=True)]
