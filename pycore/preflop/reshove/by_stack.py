"""The 3-bet shove's quick solves for `pushfold.by_stack`."""

from dataclasses import replace

from pycore.errors import InputError
from pycore.preflop.pushfold.by_stack import EvSteps
from pycore.preflop.pushfold.game import PushFoldGame
from pycore.preflop.reshove.decision import OPEN, ReshoveDecision
from pycore.preflop.reshove.effort import OPENING, REPLIES, scaled
from pycore.preflop.reshove.opening import solving_opening
from pycore.preflop.reshove.solved import Solved, solving_replies
from pycore.steps import relay

STACKS = (8, 10, 12, 15, 18, 21, 25, 30)  # Big blinds.
_ROUNDS = 400


def quick_ev(
    game: PushFoldGame, solved: Solved, decision: ReshoveDecision, hand: int, most_rounds: int
) -> EvSteps:
    """With the same size and the same given ranges, at the table of `game`."""
    if game != solved.spot.game:
        try:
            spot = replace(solved.spot, game=game)
        except InputError:  # A stack does not cover the open.
            return
        given, rounds = solved.given, min(most_rounds, _ROUNDS)
        if OPEN in given:
            solved = yield from relay(solving_replies(spot, given, scaled(REPLIES, rounds)), lambda _: None)
        else:
            solved = yield from relay(solving_opening(spot, given, scaled(OPENING, rounds)), lambda _: None)
    yield float(solved.played(decision).ev[hand])
