"""Why one hand opens, shoves, calls or folds: what can happen next, how often, and what it is worth."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from pycore.cards.combos import CLASS_COUNT
from pycore.cards.preflop_table import class_table
from pycore.preflop import showdowns
from pycore.preflop.game import ChartSpot
from pycore.preflop.outcomes import players_of
from pycore.preflop.pushfold.explain import Case, Explanation
from pycore.preflop.reshove.decision import OPEN, ReshoveDecision
from pycore.preflop.reshove.solved import Solved
from pycore.preflop.solver import Stage
from pycore.preflop.units import blinds_for_a_unit
from pycore.table.pots import FOLDED

_NEVER = 1e-7
_SHOWDOWNS = {"win": (1, 0), "split": (0, 0), "lose": (0, 1)}  # The hand's rank, and its rival's.
_CASES = ("uncalled", "flop", "gives up", *_SHOWDOWNS, "crowd")


class _End(NamedTuple):
    """Where the hand's part in the betting ends."""

    row: int
    spot: ChartSpot
    chance: float
    value: float  # In the solver's big blinds.


def explain(solved: Solved, decision: ReshoveDecision, hand: int) -> Explanation:
    """The chances and the values are the solver's own, so they add up to its EV."""
    spot, stage, seat = solved.spot, solved.stage, decision.seat(solved.spot)
    (row, move), tree = solved.rows(decision), stage.tree
    unit, steal = blinds_for_a_unit(spot.game), tree.branches[solved.rows(OPEN)[1]]
    while steal.children:
        steal = steal.children[0]
    # The solver counts from what a seat starts with. Any ending that needs no cards gives that away.
    origin = _worth(solved, steal.spot, seat, {spot.opener: 0})
    origin -= float(stage.values.worth[seat, steal.row]) / unit

    found = defaultdict(list)
    callers = {rival: 0.0 for rival in tree.branches[row].spot.state.live if rival != seat}
    for end in _ends(stage, seat, hand, move, 1):
        for case in _cases(solved, seat, hand, end, origin + end.value / unit):
            found[case.name].append(case)
        state = end.spot.state
        for rival in callers:
            if rival in state.live and (state.is_all_in(rival) or state.is_all_in(seat)):
                callers[rival] += end.chance
    cases = {name: _pooled(name, found[name]) for name in _CASES}
    folding = float(stage.evs[tree.moves_at(row).start, hand])
    shown = sum(cases[name].chance for name in _SHOWDOWNS)
    return Explanation(
        sum(case.chance * case.value for case in cases.values()),
        origin + folding / unit,
        cases["uncalled"].chance,
        (cases["win"].chance + cases["split"].chance / 2) / shown if shown > _NEVER else None,
        tuple(case for case in cases.values() if case.chance > _NEVER),
        {} if decision.action == "call" else callers,
    )


def _ends(stage: Stage, seat: int, hand: int, row: int, chance: float) -> Iterator[_End]:
    tree, values, ranges = stage.tree, stage.values, stage.ranges
    branch = tree.branches[row]
    if (claim := values.claims[seat, row]) >= 0:
        sure, factor = values.stakes[claim, :, hand]
        gain = showdowns.gains(values.rivals[claim], values.steps[claim], ranges.equities)[hand]
        yield _End(row, branch.spot, chance, float(sure + factor * gain))
    elif branch.spot.is_over or seat not in branch.spot.state.live:
        yield _End(row, branch.spot, chance, float(values.worth[seat, row]))
    else:
        moves = tree.moves_at(row)
        if branch.spot.seat == seat:
            odds = stage.freq[moves, hand].astype(np.float64)
        else:
            odds = ranges.shares[moves] * values.odds[seat, moves] * ranges.met[moves, hand]
        for move, share in enumerate((odds / odds.sum()).tolist(), start=moves.start):
            if share:
                yield from _ends(stage, seat, hand, move, chance * share)


def _cases(solved: Solved, seat: int, hand: int, end: _End, value: float) -> list[Case]:
    if seat not in end.spot.state.live:
        return [Case("gives up", end.chance, value)]
    players, (count, betting) = players_of(end.spot)
    if count != 2 or betting:
        name = "uncalled" if count == 1 else "flop" if seat in players[:betting] else "crowd"
        return [Case(name, end.chance, value)]
    stage, table, rival = solved.stage, class_table(), sum(players) - seat
    win, split, lose = (
        _worth(solved, end.spot, seat, {seat: own, rival: other}) for own, other in _SHOWDOWNS.values()
    )
    held = stage.ranges.held[stage.tree.latest[end.row, rival], :CLASS_COUNT] * table.deal[hand]
    splits = float(held @ table.tie[hand] / held.sum())
    # The solver's value has the folded cards in it, so the chance of winning is read from that.
    wins = (
        (value - lose - splits * (split - lose)) / (win - lose)
        if win != lose
        else float(held @ table.win[hand] / held.sum())
    )
    shares = wins, splits, 1 - wins - splits
    return [
        Case(name, end.chance * share, worth)
        for name, share, worth in zip(_SHOWDOWNS, shares, (win, split, lose), strict=True)
    ]


def _worth(solved: Solved, ending: ChartSpot, seat: int, ranks: dict[int, int]) -> float:
    """The seat's chips, or prize equity, after the hand."""
    game = solved.game
    by_seat = np.array([[ranks.get(own, FOLDED) for own in range(game.players)]], dtype=np.int32)
    worth = game.payoff.worth(game.table, np.array([ending.state.staked], dtype=np.float64), by_seat)
    return float(worth[0, seat]) * game.unit / blinds_for_a_unit(solved.spot.game)


def _pooled(name: str, cases: list[Case]) -> Case:
    chance = sum(case.chance for case in cases)
    return Case(name, chance, sum(case.chance * case.value for case in cases) / chance if chance else 0.0)
