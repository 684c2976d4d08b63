"""Dealing a spot: first a line, as often as whole ranges take it, and then cards that fit that line."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from random import Random

import numpy as np

from pycore.arrays import Floats
from pycore.cards.combos import COMBOS, unblocked
from pycore.cards.deck import Card
from pycore.postflop.spot import facing
from pycore.steps import Steps
from pycore.strategy.advice import Advice
from pycore.strategy.strategy import Missing
from pycore.table.streets import BOARD_SIZES
from pycore.trainer.difficulty import standard_hands
from pycore.trainer.hand import TrainerHand

RARE_MOVE = 0.02  # No line is dealt through a move that less of the range makes,
RAREST_MOVE = 1e-5  # unless the drill asks for a situation that no other line leads to.
_DRAWS = 8


def range_advice(hand: TrainerHand) -> Steps[Advice]:
    """The advice for the player to act, asked for the likeliest hand of their range."""
    yield from hand.follower.ranging()
    yield from hand.follower.strategy()
    weights = hand.follower.ranges()[hand.state.player] + unblocked(hand.board)
    return hand.follower.advice(_cards(int(weights.argmax())))


def walk(
    hand: TrainerHand, random: Random, arrived: Callable[[TrainerHand], bool], rare: float = RARE_MOVE
) -> Steps[TrainerHand | None]:
    """Plays this street until `arrived` holds, and takes back moves after which it never does.

    Raises `Missing` where the way leads through a street that no solution is good enough for.
    """
    if arrived(hand):
        return hand
    if hand.state.actor is None:
        return None
    if hand.board and isinstance(strategy := (yield from hand.follower.strategy()), Missing):
        raise strategy
    advice = yield from range_advice(hand)
    if advice.freq is None or advice.range is None or not advice.range.any():
        return None
    shares = (advice.freq @ advice.range / advice.range.sum()).tolist()
    played = [(move, share) for move, share in zip(advice.moves, shares, strict=True) if share >= rare]
    # The first of several exponential clocks to ring is each one in proportion to its rate.
    for move, _ in sorted(played, key=lambda pair: random.expovariate(pair[1])):
        if found := (yield from walk(hand.after(move), random, arrived, rare)):
            return found
    return None


def walk_to_street(
    hand: TrainerHand,
    random: Random,
    street: int,
    runout: Sequence[Card],
    suits: Callable[[TrainerHand], bool],
    rare: float,
) -> Steps[TrainerHand | None]:
    """Plays on until that street is dealt, with a decision still to make, by a line that `suits`."""

    def is_closed(at: TrainerHand) -> bool:
        return at.state.actor is None and not at.state.is_over and (at.street < street - 1 or suits(at))

    while hand.street < street:
        closed = yield from walk(hand, random, is_closed, rare)
        if closed is None:
            return None
        hand = closed.next_street(runout)
    return hand


def deal_cards(
    hand: TrainerHand, random: Random, standard: bool, held: Sequence[Card] = ()
) -> Steps[TrainerHand]:
    """Everyone gets cards from their range, and the board is fixed. The player to act is the hero."""
    advice = yield from range_advice(hand)
    state, ranges, hero = hand.state, hand.follower.ranges(), hand.state.player
    others = sorted(set(range(len(ranges))) - {hero}, key=lambda player: (player not in state.live, player))
    weights = (ranges[hero] if advice.range is None else advice.range) * unblocked(hand.board)
    if len(state.live) == 2:
        weights = weights * facing(ranges[others[0]] * unblocked(hand.board))
    if standard:
        picked = weights * standard_hands(advice, state.pot / hand.big_blind, hand.street)
        weights = picked if picked.any() else weights
    # A range keeps a trace of hands that the solution never plays this way, or has not settled for.
    draws = [_draw(random, weights, hand.board) for _ in range(_DRAWS)]
    on_tree = [] if held else [own for own in draws if not hand.follower.is_off_tree(own)]
    graded = (own for own in on_tree if not hand.follower.advice(own).is_missing)
    cards = {hero: tuple(held) or next(graded, (on_tree or draws)[0])}
    for player in others:
        cards[player] = _draw(random, ranges[player], sum(cards.values(), hand.board))
    runout = complete_board(random, hand.board, sum(cards.values(), ()))
    follower = hand.follower.knowing({hero: cards[hero]})
    dealt = tuple(cards[player] for player in sorted(cards))
    return replace(hand, follower=follower, hero=hero, cards=dealt, runout=runout)


def complete_board(random: Random, board: Sequence[Card], dead: Sequence[Card] = ()) -> tuple[Card, ...]:
    """A new flop has its high card first, as players read one."""
    deck = sorted(set(range(52)) - {*board, *dead})
    cards, flop = (*board, *random.sample(deck, BOARD_SIZES[-1] - len(board))), BOARD_SIZES[1]
    return cards if board else (*sorted(cards[:flop], reverse=True), *cards[flop:])


def _draw(random: Random, weights: Floats, gone: Sequence[Card]) -> tuple[Card, ...]:
    """Any two cards will do where the cards that are gone leave nothing of the range."""
    free = unblocked(gone)
    passed = np.cumsum(weights * free if (weights * free).any() else free, dtype=np.float64)
    return _cards(int(np.searchsorted(passed, random.random() * passed[-1], side="right")))


def _cards(combo: int) -> tuple[Card, ...]:
    return tuple(COMBOS[combo].tolist())
