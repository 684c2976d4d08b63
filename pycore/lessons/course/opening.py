"""Raise or fold, first in, by the six-max chart."""

from functools import partial
from random import Random

import numpy as np

from pycore.cards.combos import CLASS_NAMES, COMBO_CLASS, COMBO_INDEX
from pycore.grading.constants import EV_INACCURACY, NEVER
from pycore.grading.decision import Decision, Option
from pycore.lessons import charts
from pycore.lessons.course.dealing import STACK, CourseHand, Moment, result_words, seat_words
from pycore.lessons.hands import deal_from
from pycore.lessons.questions import Question
from pycore.lessons.view import Block, action, grid
from pycore.preflop.solution import ChartNode
from pycore.table.actions import FOLD, RAISE
from pycore.table.seats import SIX_MAX
from pycore.text.formats import pct, short

_NEAREST = 20  # Hands are dealt from so many classes on either side of the range's edge.


def first_in(seat: str) -> tuple[ChartNode, int]:
    """The seat's decision, and the place of the raise among its moves."""
    node = charts.node_at(str(STACK), seat, {})
    return node, [move.action for move in node.spot.moves].index(RAISE)


def chart(seat: str) -> Block:
    node, raising = first_in(seat)
    return grid(f"What {seat_words(seat)} opens", [action("Raise", RAISE, node.freq[raising])])


def _open_or_fold(seats: tuple[str, ...], random: Random) -> CourseHand:
    seat, is_open = random.choice(seats), random.random() < 0.5
    node, raising = first_in(seat)
    freq, ev = node.freq[raising], node.ev[raising]
    is_clear = (np.abs(ev) > EV_INACCURACY * node.spot.pot) & (freq > 1 - NEVER if is_open else freq < NEVER)
    nearest = [kind for kind in np.argsort(np.abs(ev), kind="stable") if is_clear[kind]][:_NEAREST]
    hand = deal_from(random, np.equal(COMBO_CLASS, random.choice(nearest)).astype(np.float64))
    kind = COMBO_CLASS[COMBO_INDEX[hand]]
    options = (
        Option(FOLD, float(1 - freq[kind]), 0, "Fold"),
        Option(RAISE, float(freq[kind]), float(ev[kind]), f"Raise to {short(node.spot.moves[raising].to)}"),
    )
    question = Question(
        f"You are {seat_words(seat)}, and first in. Do you open?",
        Decision(node.spot.pot, options, options[0].id, source="chart"),
        f"This seat opens {pct(charts.shares(node)[RAISE], 0)} of all hands, and {CLASS_NAMES[kind]} is "
        f"{'' if is_open else 'not '}in that range. By the computer's estimate, a raise with it "
        f"{result_words(ev[kind])} on average.",
    )
    scene = Moment.start().folded_to(seat).scene(seat, {seat: hand})
    return CourseHand(question, scene, blocks=[chart(seat)])


HANDS = tuple(partial(_open_or_fold, seats) for seats in (("BTN",), ("LJ",), ("BTN",), ("LJ",), SIX_MAX[1:3]))
