"""What a drill's settings leave open: which drill serves, at which stacks, and for which prizes."""

import math
from collections.abc import Mapping, Sequence
from random import Random

from pycore.grading import topics
from pycore.table.streets import PREFLOP, Street

PUSH_FOLD_SITUATIONS = (topics.FIRST_IN, topics.ALL_IN)
MIXED_STACKS = (3, 20)  # Big blinds, from and to.
HANDS_AT_A_TABLE = 12  # With mixed stacks. Each new table has to be solved.
HANDS_IN_A_SEAT = 20  # Against ready-made opponents. Each new seat has to be solved.
DEEPEST_IN_BB = 300  # A solved spot whose pot and stack come to more is taken to be in chips.


def drill_for_leak(street: Street, situation: str, made_in: str) -> str:
    """`made_in` is the drill in which the leak mostly shows."""
    if street != PREFLOP:
        return "postflop"
    return "pushfold" if made_in == "pushfold" and situation in ("", *PUSH_FOLD_SITUATIONS) else "preflop"


def drill_for_imported(decision: Mapping[str, object]) -> str:
    if decision.get("board"):
        return "postflop"
    return "pushfold" if decision.get("source") == "exact" else "preflop"


def mixed_stacks(seed: int, players: int) -> list[float]:
    random = Random(seed // HANDS_AT_A_TABLE)
    return [random.randint(*MIXED_STACKS) for _ in range(players)]


def seat_among_opponents(seats: Sequence[str], seed: int, place: int) -> str:
    """For the hand that `place` others came before. It moves round the table as it would in play.

    >>> [seat_among_opponents(("BTN", "SB", "BB"), 2 + place, place) for place in (0, 19, 20, 40)]
    ['BTN', 'BTN', 'BB', 'SB']
    """
    return seats[::-1][(seed - place + place // HANDS_IN_A_SEAT) % len(seats)]


def likely_big_blind(pot: float, stack: float) -> int:
    """A power of ten.

    >>> likely_big_blind(5.5, 97.5), likely_big_blind(550, 9750)
    (1, 100)
    """
    return 10 ** max(0, math.ceil(math.log10((pot + stack) / DEEPEST_IN_BB)))


def fewest_players(payouts: Sequence[float]) -> int:
    """Every place must be open to somebody, and a satellite needs a player who gets no seat.

    >>> fewest_players([50, 30, 20]), fewest_players([25, 25, 25, 25])
    (3, 5)
    """
    return len(payouts) + (len(set(payouts)) == 1)
