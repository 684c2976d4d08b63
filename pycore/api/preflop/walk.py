"""All that the explorer says along the common lines of a shipped game, except the figures of each hand.

The build writes this out. A page takes those figures from the stored solution itself, and so answers
`preflop.explore` before Python has started: see site_src/src/core/charts/.
"""

from collections.abc import Iterator
from typing import TypedDict

import numpy as np

from pycore.api.preflop.charts import PreflopFields
from pycore.api.preflop.decisions import (
    IN_BLINDS,
    ActionFacts,
    ChoiceFacts,
    PreflopSpot,
    RangeFacts,
    action_facts,
    choice_facts,
    range_facts,
    spot_json,
)
from pycore.api.preflop.explorer import ExploredTable, table_json
from pycore.api.preflop.fields import read_asked
from pycore.api.preflop.turns import PreflopMoves, PreflopTurn, moves_json, turn_json
from pycore.api.request import Request
from pycore.cards.combos import CLASS_NAMES
from pycore.cards.range_text import LADDERS
from pycore.preflop.charts.games import SHIPPED
from pycore.preflop.charts.shipped import load_solution
from pycore.preflop.game import ChartSpot
from pycore.preflop.lines import seats_ahead
from pycore.preflop.solution import ChartSolution

COMMON_CHANCE = 3e-4  # A decision that fewer deals reach is left to Python.


class WalkDecision(TypedDict):
    spot: PreflopSpot
    sized_line: list[str]
    moves: PreflopMoves
    ranges: list[RangeFacts]
    choice: ChoiceFacts
    actions: list[ActionFacts]
    unfolded: list[list[int]]  # For each move, the hands whose stored folds it takes over.
    ahead: int  # How many turns the strip shows from here on. Each follows the first move of the one before.


class WalkTurn(TypedDict):
    turn: PreflopTurn
    decision: WalkDecision | None  # None if only the strip of an earlier decision shows this turn.


class ChartWalk(TypedDict):
    table: ExploredTable
    gain: list[float]
    hands: list[str]
    ladders: list[list[str]]
    turns: list[WalkTurn]


def walk(request: Request[PreflopFields]) -> ChartWalk:
    key = request.choice("game", SHIPPED)
    plain, solution = Request[PreflopFields]({"game": key}), load_solution(key)
    return {
        "table": table_json(plain, read_asked(plain)),
        "gain": IN_BLINDS.gains(solution.gain),
        "hands": list(CLASS_NAMES),
        "ladders": LADDERS,
        "turns": list(_turns(solution, solution.game.start())),
    }


def _turns(solution: ChartSolution, spot: ChartSpot, shown: int = 0) -> Iterator[WalkTurn]:
    """Those from the spot on. Earlier decisions show so many of them in their strips."""
    if spot.is_over:
        return
    decision = _decision(solution, spot) if _is_common(solution, spot) else None
    if decision or shown:
        yield {"turn": turn_json(spot, solution), "decision": decision}
    shown = max(shown, decision["ahead"] if decision else 0)
    if decision or shown > 1:
        yield from _turns(solution, spot.after(spot.moves[0]), shown - 1)
    for move in spot.moves[1:] if decision else ():
        yield from _turns(solution, spot.after(move))


def _is_common(solution: ChartSolution, spot: ChartSpot) -> bool:
    """And so is each decision on the way to it, whose figures give the ranges."""
    stored = solution.whole.answers
    at: ChartSpot | None = spot
    while at and at.line in stored:
        at = at.before
    return not at and stored[spot.line].chance >= COMMON_CHANCE and solution.has(spot)


def _decision(solution: ChartSolution, spot: ChartSpot) -> WalkDecision:
    node = solution.node(spot)
    has_more = node.freq > solution.whole.answers[spot.line].freq
    return {
        "spot": spot_json(spot),
        "sized_line": list(spot.sized_line),
        "moves": moves_json(spot),
        "ranges": list(range_facts(spot, solution.ranges(spot)).values()),
        "choice": choice_facts(node),
        "actions": action_facts(node),
        "unfolded": [np.flatnonzero(hands).tolist() for hands in has_more],
        "ahead": len(seats_ahead(spot)),
    }
