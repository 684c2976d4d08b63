"""The model of what betting says about a range."""

import numpy as np
import pytest

from pycore.cards.combos import COMBO_COUNT, COMBO_INDEX, unblocked
from pycore.cards.deck import parse_cards
from pycore.steps import finish
from pycore.strategy.postflop.narrowing import LEAST, narrowed
from tests.strategy.test_follower import seated

SET, TOP_PAIR, WEAK_PAIR, DRAW, AIR = "8c8d", "KdQc", "3c2d", "7h6h", "Jc4d"


def ranges_after(line):
    """The blinds' and the button's, who all start with any two cards."""
    steps = seated([100] * 3, f"r2000 c c Kh8h3s {line}").steps[3:]
    return finish(narrowed(np.ones((3, COMBO_COUNT)), (0, 1, 2), steps))


def weights(own, *hands):
    return [own[COMBO_INDEX[parse_cards(hand)]] for hand in hands]


def test_a_call_keeps_good_hands_and_draws():
    top_pair, draw, air = weights(ranges_after("x x b3000 c")[0], TOP_PAIR, DRAW, AIR)
    assert min(top_pair, draw) > 0.5
    assert air < 0.15


def test_the_defenders_share_the_work_of_calling():
    """Closed form: two defenders each go on with 1 - sqrt(1/3) of their hands against half the pot."""
    caller = ranges_after("b3000 c")[1]
    assert caller.sum() / unblocked(parse_cards("Kh8h3s")).sum() == pytest.approx(1 - 3**-0.5, abs=0.05)
    assert ranges_after("b6000 c")[1].sum() < caller.sum() < ranges_after("b1500 c")[1].sum()


def test_a_bet_is_of_strong_hands_and_of_draws_before_air():
    strong, draw, air = weights(ranges_after("b3000")[0], SET, DRAW, AIR)
    assert strong == pytest.approx(1, abs=0.01)
    assert draw > 2 * air > 0


def test_a_raise_is_stronger_than_a_bet():
    assert ranges_after("b3000 r9000")[1].sum() < ranges_after("x b3000")[1].sum() / 2


def test_a_check_to_the_raiser_says_less_than_the_raisers_own():
    first, _, last = (weights(own, SET, WEAK_PAIR) for own in ranges_after("x x x"))
    assert last[0] < 0.3 < 0.8 < first[0] < first[1]


def test_no_hand_is_ruled_out_and_suits_that_the_board_lacks_are_alike():
    own = ranges_after("b12000 c")[1]
    assert own[unblocked(parse_cards("Kh8h3s"))].min() == pytest.approx(LEAST)
    assert weights(own, "9c7c", "AhQc") == weights(own, "9d7d", "AhQd")
