"""Who acts when, and which hands only a late seat can afford."""

from random import Random

import numpy as np

from pycore.cards.combos import COMBO_CLASS, COMBO_INDEX
from pycore.grading.constants import EV_INACCURACY
from pycore.lessons.course.dealing import CourseHand, Moment, result_words, seat_words
from pycore.lessons.course.opening import first_in
from pycore.lessons.hands import deal_board, deal_from
from pycore.lessons.questions import Question, Quiz
from pycore.lessons.view import shown
from pycore.table.seats import SIX_MAX

EARLY, LATE = "LJ", "BTN"
BOTH, ONLY_LATE, NEITHER = WHERE = ("From both", "Only from the button", "From neither")
_CLEAR = EV_INACCURACY * 1.5  # Big blinds by which a raise must beat a fold, or lose to it.


def _who_acts_last(random: Random, against_a_blind: bool) -> CourseHand:
    raiser = random.choice(SIX_MAX[:3])
    caller = random.choice(SIX_MAX[4:] if against_a_blind else SIX_MAX[SIX_MAX.index(raiser) + 1 : 4])
    flop = Moment.start().raised_and_called(raiser, caller)
    hero, rival = random.sample([raiser, caller], 2)
    first, last = sorted((hero, rival), key=lambda seat: seat != flop.seat)
    question = Question(
        f"You are {seat_words(hero)}, and see the flop with {seat_words(rival)}. Who is in position?",
        Quiz(("You", "Your opponent"), "You" if last == hero else "Your opponent"),
        f"From the flop on, the betting starts on the button's left and goes clockwise. So "
        f"{seat_words(first)} acts first, and {seat_words(last)} acts last on every street.",
    )
    return CourseHand(question, flop.scene(hero, {}, deal_board(random, 3), waits=False))


def _against_a_blind(random: Random) -> CourseHand:
    return _who_acts_last(random, True)


def _between_other_seats(random: Random) -> CourseHand:
    return _who_acts_last(random, False)


def _from_where(random: Random, answer: str) -> CourseHand:
    early, late = (node.ev[raising] for node, raising in map(first_in, (EARLY, LATE)))
    fitting = {
        BOTH: (early > _CLEAR) & (late > _CLEAR),
        ONLY_LATE: (early < -_CLEAR) & (late > _CLEAR),
        NEITHER: (early < -_CLEAR) & (late < -_CLEAR),
    }[answer]
    hand = deal_from(random, fitting[COMBO_CLASS].astype(np.float64))
    kind = COMBO_CLASS[COMBO_INDEX[hand]]
    moral = {
        BOTH: "A hand this strong is worth playing from anywhere.",
        ONLY_LATE: "The cards are the same. The seat makes the difference.",
        NEITHER: "Even the best seat cannot save a hand this weak.",
    }[answer]
    question = Question(
        "Nobody has put chips in yet but the blinds. Think of this hand in the lojack, the first seat, and "
        "on the button. From where is it worth a raise?",
        Quiz(WHERE, answer),
        f"By the computer's estimate, a raise with {shown(hand)} {result_words(early[kind])} on average from "
        f"the lojack, and {result_words(late[kind])} from the button. {moral}",
    )
    return CourseHand(question, cards={"You": hand})


def _late_hand(random: Random) -> CourseHand:
    return _from_where(random, ONLY_LATE)


def _any_hand(random: Random) -> CourseHand:
    return _from_where(random, random.choice(WHERE))


HANDS = (_against_a_blind, _between_other_seats, _any_hand, _late_hand, _any_hand)
