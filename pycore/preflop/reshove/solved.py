"""One solve from the opener's decision on: of the whole game, or of the replies to a fixed range."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from pycore.arrays import Floats
from pycore.preflop.effort import Effort
from pycore.preflop.finishing import part_of
from pycore.preflop.game import ChartGame, Lock
from pycore.preflop.lines import action_of
from pycore.preflop.part import Part
from pycore.preflop.realization.model import load_factors
from pycore.preflop.reshove.decision import OPEN, ReshoveDecision, decisions
from pycore.preflop.reshove.folds import arriving_ranges
from pycore.preflop.reshove.spot import Open, OpenMenu
from pycore.preflop.solver import Stage
from pycore.preflop.stages import solve_from
from pycore.preflop.units import as_chart, blinds_for_a_unit
from pycore.steps import Steps

Ranges = Mapping[ReshoveDecision, Floats]  # (169,) frequencies. A call's are given that the hand was opened.


class Played(NamedTuple):
    freq: Floats  # (169,)
    ev: Floats  # (169,) Against folding, in the table's chips or its payouts' unit.


@dataclass(frozen=True)
class Solved:
    spot: Open
    given: Ranges
    stage: Stage  # It has the value of every ending, which an explanation needs.
    part: Part

    @property
    def game(self) -> ChartGame:
        return self.stage.tree.game

    def played(self, decision: ReshoveDecision) -> Played:
        at, move = decision.find(self.spot, self.game)
        answer, choice = self.part.answers[at.line], at.moves.index(move)
        ev = answer.ev[choice].astype(np.float64)
        freq = self.given.get(decision, answer.freq[choice].astype(np.float64))
        return Played(freq, ev / blinds_for_a_unit(self.spot.game))

    def flat(self, shove: ReshoveDecision) -> Played:
        """Just calling the open, in place of the shove."""
        answer = self.part.answers[shove.find(self.spot, self.game)[0].line]
        ev = answer.ev[1].astype(np.float64) / blinds_for_a_unit(self.spot.game)
        return Played(answer.freq[1].astype(np.float64), ev)

    def rows(self, decision: ReshoveDecision) -> tuple[int, int]:
        """Those of the stage's tree for the decision, and for its move."""
        tree, (at, move) = self.stage.tree, decision.find(self.spot, self.game)
        row = next(row for row in tree.decisions.tolist() if tree.branches[row].spot.history == at.history)
        return row, tree.moves_at(row).start + at.moves.index(move)

    def first_replies(self, shove: ReshoveDecision) -> tuple[float, float]:
        """The shares of opens to which the seat is the first to reply: all in, and by calling."""
        chances, row = self.stage.values.chances, self.rows(shove)[1]
        opened = chances[self.rows(OPEN)[1]]
        return float(chances[row] / opened), float(chances[row - 1] / opened)

    def called(self, call: ReshoveDecision) -> float:
        """The share of the shoves that come back to the opener alone."""
        return float(self.stage.values.likely[self.rows(call)[1]])


def solving_replies(spot: Open, given: Ranges, effort: Effort) -> Steps[Solved]:
    """`given` has the open. Every raise behind it is all in, and every decision is kept, however rare."""
    return _solving(spot, _replies_menu(spot), given, effort)


def solving_whole(spot: Open, given: Ranges, effort: Effort, open_or_fold: bool = False) -> Steps[Solved]:
    """Only the open is kept. In chips, what the others do after the opener's fold is nothing to it."""
    plays_on = bool(spot.game.payoff.prizes.payouts)
    menu = OpenMenu(opener=spot.opener, size=spot.size_bb, open_or_fold=open_or_fold, plays_on=plays_on)
    return _solving(spot, menu, given, effort)


def _replies_menu(spot: Open) -> OpenMenu:
    return OpenMenu(
        first_all_in=1,
        opener=spot.opener,
        size=spot.size_bb,
        open_or_fold=True,
        small_reraises=False,
        plays_on=False,
    )


def _solving(spot: Open, menu: OpenMenu, given: Ranges, effort: Effort) -> Steps[Solved]:
    first = spot.first_in(_game(spot, menu, given))
    _, stage = yield from solve_from(first, arriving_ranges(spot), load_factors(), effort)
    return Solved(spot, given, stage, part_of(stage, effort.least_chance, is_sketch=True))


def _game(spot: Open, menu: OpenMenu, given: Ranges) -> ChartGame:
    """Its tree always grows as far as the decisions that it names: those that are shown, or given."""
    replies = as_chart(spot.game, _replies_menu(spot))
    shovers = {decision.shover for decision in given}
    named, locks, all_ins = [], [], []
    for decision in decisions(spot):
        at, move = decision.find(spot, replies)
        if menu == replies.menu or decision.shover in shovers:
            named.append((at.sized_line, action_of(move)))
        if decision in given:
            freq = tuple(given[decision].tolist())
            if decision.action == "shove":
                all_ins.append((at.sized_line, freq))
            else:
                locks.append(Lock(at.sized_line, ((move.word, freq),)))
    return replace(as_chart(spot.game, menu), added=tuple(named), locks=tuple(locks), all_ins=tuple(all_ins))
