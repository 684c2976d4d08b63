"""What stands beside a decision before the flop: the ranges' equity and EV, kinds of hand, and blockers."""

from collections.abc import Generator
from itertools import compress
from typing import TypedDict

import numpy as np

from pycore.api.preflop.charts import PreflopFields
from pycore.api.preflop.decisions import ByClass, by_class
from pycore.api.preflop.fields import read_asked
from pycore.api.request import Flag, Request
from pycore.api.study.blockers import Blocking, blocking
from pycore.cards.combos import CLASS_NAMES
from pycore.errors import InputError, blame
from pycore.preflop.lines import follow, move_name
from pycore.strategy.preflop.answers import answer_at
from pycore.strategy.tables import solution_of
from pycore.study import blockers
from pycore.study.own_hands import spot_name
from pycore.study.ranges import KINDS, RangeWorth, by_kind, worth_of
from pycore.table.actions import ALL_IN, RAISE


class DetailFields(PreflopFields, total=False):
    blockers: Flag  # They can take the solve of a rare line.


class RangeFigures(TypedDict):
    seat: str
    combos: float
    equity: float
    ev: float | None  # In big blinds, beyond folding now.


class HandKind(TypedDict):
    name: str
    label: str
    hands: list[str]
    share: float  # Of the range.
    freq: list[float]  # By move.


class PreflopDetails(TypedDict):
    ranges: list[RangeFigures]  # The player to act, and whoever raised last or else limped.
    kinds: list[HandKind]
    against: str
    equities: ByClass  # Of the player to act.
    blockers: list[Blocking]
    own: dict[str, str]  # The filters of the hand list for this decision.


def details(request: Request[DetailFields]) -> Generator[float, None, PreflopDetails]:
    game = yield from read_asked(request).fixing()
    with blame("line"):
        spot = follow(game, request.text("line", ""))
        if spot.is_over:
            raise InputError("Nobody is left to act.")
    answer, solution = (yield from answer_at(spot)), (yield from solution_of(game))
    found, worth = list[Blocking](), worth_of(answer)
    for index in np.argsort(-answer.node.percent).tolist() if request.flag("blockers") else ():
        move = spot.moves[index]
        if move.action in (RAISE, ALL_IN) and answer.node.percent[index] >= 100 * blockers.RARE_BET:
            folds = yield from blockers.folds_to_raise(solution, spot, move)
            blocked = ("calls and raises", "folds")
            found += [blocking(move_name(spot, move), "Everyone folds", blocked, folds)] if folds else []

    def figures(own: RangeWorth) -> RangeFigures:
        ev = None if own.ev is None else round(own.ev, 3)
        return {"seat": game.seats[own.seat], "combos": own.combos, "equity": round(own.equity, 4), "ev": ev}

    return {
        "ranges": [figures(own) for own in worth],
        "kinds": [
            {
                "name": name,
                "label": KINDS[name][0],
                "hands": list(compress(CLASS_NAMES, classes)),
                "share": round(share, 4),
                "freq": mix.round(3).tolist(),
            }
            for name, classes, share, mix in by_kind(answer.node)
        ],
        "against": f"{game.seats[worth[1].seat]}'s range" if len(worth) > 1 else "any hand",
        "equities": by_class(answer.equity, 3),
        "blockers": found,
        "own": {"spot": spot_name(spot)},
    }
