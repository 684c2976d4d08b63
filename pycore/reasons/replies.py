"""How the opponents answer a move, read from what is solved already."""

from typing import NamedTuple

import numpy as np

from pycore.arrays import Floats
from pycore.reasons.matchups import Matchups, share
from pycore.steps import finish
from pycore.strategy.follower import Follower
from pycore.strategy.sources import first_source
from pycore.strategy.strategy import Strategy
from pycore.table.actions import CHECKS, FOLDS, Action


class Reply(NamedTuple):
    """To a bet or a raise. Arrays are (hands,) chances."""

    folds: float  # That everyone folds.
    folds_unblocked: float  # The same if the player's cards took none of theirs.
    folded: Floats  # The hand that the main opponent folds: whoever bet last, or else the last to act.
    stays: Floats  # The hand of the first opponent who calls or raises.
    blocked: Floats  # The hands that would stay, and that the player's cards rule out.
    caller: int  # The player who is likeliest to be that one.


class _Turn(NamedTuple):
    player: int
    range: Floats
    folds: Floats


def reply_to(move: Action, follower: Follower, strategy: Strategy, matchups: Matchups) -> Reply | None:
    """None if an opponent is all in already, or if an answer would take a solve."""
    point = follower.point
    if any(map(point.state.is_all_in, point.rivals)):
        return None
    turns = (_after_the_flop if point.board else _before_the_flop)(move, follower, strategy)
    if not turns or not all((turn.range * matchups.left).any() for turn in turns):
        return None
    main = [turns[-1].player, *point.bettors(point.state.street)][-1]
    folded, stays, blocked = np.zeros((3, len(matchups.left)))
    reach, unblocked, calls = 1.0, 1.0, {}
    for player, weights, folds in turns:
        held, whole = weights * matchups.left, weights * matchups.combos
        if player == main:
            folded = held * folds / held.sum()
        staying = reach * held * (1 - folds) / held.sum()
        stays, calls[player] = stays + staying, staying.sum()
        blocked = blocked + reach * (whole - held) * (1 - folds) / whole.sum()
        reach, unblocked = reach * share(folds, held), unblocked * share(folds, whole)
    return Reply(reach, unblocked, folded, stays, blocked, max(calls, key=calls.__getitem__))


def bets_after_a_check(strategy: Strategy) -> Floats | None:
    """(1326,) How often each of the opponent's hands bets, if the check leaves them a turn on this street."""
    answers = strategy.reply(CHECKS) if CHECKS in strategy.moves else {}
    return 1 - answers[CHECKS] if answers else None


def _after_the_flop(move: Action, follower: Follower, strategy: Strategy) -> list[_Turn]:
    own, far = strategy.match(move)
    answers = strategy.reply(own) if own and not far else {}
    return [_Turn(follower.point.rivals[0], strategy.faced(), answers[FOLDS])] if FOLDS in answers else []


def _before_the_flop(move: Action, follower: Follower, strategy: Strategy) -> list[_Turn]:
    """Each opponent's turn, once those before have folded."""
    source = first_source(follower.sources, follower.point, follower.foresight)
    turns, follower = [], follower.after(move)
    while follower.state.actor is not None:
        # One push/fold solution holds every decision of its table.
        is_same = first_source(follower.sources, follower.point, follower.foresight) is source
        if not is_same or (strategy.source != "exact" and follower.needs_solving):
            return []
        found = finish(follower.strategy())
        if not isinstance(found, Strategy) or found.missing or FOLDS not in found.moves:
            return []
        turns.append(_Turn(follower.state.player, found.range, found.freq[found.moves.index(FOLDS)]))
        follower = follower.after(FOLDS)
    return turns
