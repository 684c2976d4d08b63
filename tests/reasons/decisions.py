"""Solved decisions of many kinds, and many verdicts at each."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random
from typing import NamedTuple

import numpy as np

from pycore.cards.combos import COMBOS, unblocked
from pycore.grading.records import is_graded
from pycore.grading.stored import StoredDecision
from pycore.payoffs.payoff import CHIPS, Payoff
from pycore.preflop.charts.games import SHIPPED
from pycore.reasons.evidence import Evidence
from pycore.steps import finish
from pycore.strategy.advice import by_combo
from pycore.strategy.follower import Follower
from pycore.strategy.setup import Setup
from pycore.strategy.strategy import Strategy
from pycore.table.actions import Action
from pycore.trainer.dealing import complete_board
from pycore.trainer.games import seat_game
from pycore.trainer.hand import regular_table

_USUAL = 0.03  # A line goes through moves that this much of a range makes, since a rarer one takes a solve.


class Verdict(NamedTuple):
    follower: Follower
    strategy: Strategy
    record: StoredDecision
    evidence: Evidence


def chart(key: str) -> Follower:
    return seat_game(SHIPPED[key].game, is_given=True).follower


def push_fold(stacks: list[float], payoff: Payoff = CHIPS) -> Follower:
    setup = Setup(regular_table(stacks, bb_ante=1), tournament=True, push_fold=True)
    return Follower.start(replace(setup, payoff=payoff))


def line(follower: Follower, random: Random) -> Iterator[Follower]:
    """Each decision of a random line through the rest of this street."""
    while follower.state.actor is not None and (moves := usual_moves(follower)):
        yield follower
        follower = follower.after(random.choices(list(moves), list(moves.values()))[0])


def street(follower: Follower) -> Iterator[Follower]:
    """Every usual decision of the rest of this street, and at the end of each line the follower there."""
    yield follower
    for move in usual_moves(follower) if follower.state.actor is not None else ():
        yield from street(follower.after(move))


def to_the_river(start: Follower, random: Random) -> Iterator[Follower]:
    """Every usual decision of each street, in a random heads-up pot that is played on by a random line."""
    runout, follower = complete_board(random, ()), _heads_up(start, random)
    while True:
        met = list(street(follower.next_street(runout)))
        yield from (one for one in met if one.state.actor is not None)
        ends = [one for one in met if one.state.actor is None and not one.state.is_over]
        if not ends:
            return
        follower = random.choice(ends)


def usual_moves(follower: Follower) -> dict[Action, float]:
    """The weights are roots of frequencies, so that raised pots come up often."""
    found = finish(follower.strategy())
    if not isinstance(found, Strategy) or found.missing:
        return {}
    shares = by_combo(found.freq) @ by_combo(found.range) / by_combo(found.range).sum()
    return {move: share**0.5 for move, share in zip(found.moves, shares, strict=True) if share >= _USUAL}


def verdicts(follower: Follower, random: Random, hands: int) -> Iterator[Verdict]:
    """One for each option of each hand. Half of the hands are drawn from those that do not just fold."""
    strategy = finish(follower.strategy())
    if not isinstance(strategy, Strategy):
        return
    weights = by_combo(strategy.range) * unblocked(follower.board)
    playing = weights * (1.01 - by_combo(strategy.freq[0]))
    for index in range(hands):
        (combo,) = random.choices(range(len(COMBOS)), np.asarray(playing if index % 2 else weights).tolist())
        hand = tuple(COMBOS[combo].tolist())
        records = [follower.record(hand, move) for move in strategy.moves]
        if all(map(is_graded, records)):
            evidence = Evidence(records[0], follower, strategy)
            yield from (Verdict(follower, strategy, record, evidence) for record in records)


def _heads_up(start: Follower, random: Random) -> Follower:
    """At the end of the betting before the flop."""
    while True:
        follower = start
        while follower.state.actor is not None and (moves := usual_moves(follower)):
            follower = follower.after(random.choices(list(moves), list(moves.values()))[0])
        if follower.state.actor is None and len(follower.state.live) == 2 and not follower.state.is_over:
            return follower
