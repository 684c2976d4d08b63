"""The course for someone who knows only the rules. Each step has a page in docs/start/.

A step's module has `HANDS`, each of which takes a `Random` and returns a `CourseHand`. Their words must have
been explained on the step's page or an earlier one.
"""

import importlib
from collections.abc import Callable, Sequence
from random import Random
from typing import NamedTuple

from pycore.lessons.course.dealing import CourseHand


class Step(NamedTuple):
    title: str
    summary: str  # In words that need no explaining.


# In order, by the names under which progress is stored.
STEPS = {
    "hand-rankings": Step("Hand rankings", "What beats what, and who wins a close one"),
    "position": Step("Position", "Why it pays to act last"),
    "opening": Step("Opening", "Which hands to play, and which to throw away"),
    "pot-odds": Step("Pot odds", "When a bet is cheap enough to call"),
    "c-bet": Step("The c-bet", "You raised, and were called. Do you bet again?"),
}
ROUND = 5  # The hands that end a step,
TO_PASS = 4  # and how many of them must be right.


def deal_round(step: str, number: int) -> list[CourseHand]:
    """The same number always deals the same hands, no two of them alike. Only the first keep their order."""
    module = importlib.import_module(f"{__name__}.{step.replace('-', '_')}")
    kinds: Sequence[Callable[[Random], CourseHand]] = module.HANDS
    random, hands = Random(f"{step} {number}"), dict[str, CourseHand]()
    while len(hands) < ROUND:
        hand = kinds[len(hands) % len(kinds)](random)
        hands.setdefault(hand.question.text + hand.question.why, hand)
    return random.sample(list(hands.values()), ROUND) if number else list(hands.values())
