"""The price of a call, and a draw against an all-in with the cards face up."""

from random import Random

from pycore.cards.equity import hand_range
from pycore.cards.made_hands import outs
from pycore.cards.ranges import parse_range
from pycore.grading.constants import EV_INACCURACY
from pycore.lessons.course.dealing import OPEN, CourseHand, Moment, result_words
from pycore.lessons.hands import BUTTON_OPEN, Board, Hand, deal_draw, equity
from pycore.lessons.odds import call_ev, price
from pycore.lessons.questions import Question, call_or_fold, count_quiz, share_quiz
from pycore.lessons.view import bb, shown
from pycore.table.actions import BET, CALLS, Action
from pycore.text.formats import pct

UNSEEN = 52 - 8  # On the turn, with both hands face up.
_POTS = (12, 16, 20, 24)
_SIZES = (1 / 4, 1 / 2, 1, 2)  # Shares of the pot.
_MOST_OUTS = 15


def _deal(random: Random) -> tuple[Hand, Hand, Board]:
    """No river splits the pot, so the draw's equity is its outs over the unseen cards."""
    while True:
        hand, against, board = deal_draw(random, 4, parse_range(BUTTON_OPEN))
        count = len(outs(hand, against, board))
        is_plain = abs(equity(hand, hand_range(against), board) - count / UNSEEN) < 1e-6
        if is_plain and 0 < count <= _MOST_OUTS:
            return hand, against, board


def _facing_all_in(pot: float, bet: float) -> Moment:
    """The big blind bet the flop, and has `bet` left for the turn."""
    on_flop = (pot - Moment.start().raised_and_called("BTN", "BB").state.pot) / 2
    flop = Moment.start({"BB": OPEN + on_flop + bet}).raised_and_called("BTN", "BB")
    return flop.after(Action(BET, on_flop), CALLS, Action(BET, bet))


def _working(pot: float, bet: float) -> str:
    return f"You pay {bb(bet)} for a final pot of {bb(pot + 2 * bet)}, so you need {pct(price(pot, bet), 0)}."


def _price(random: Random) -> CourseHand:
    pot = random.choice(_POTS)
    bet = pot * random.choice(_SIZES)
    hand, _, board = _deal(random)
    question = Question(
        f"Your opponent goes all in for {bb(bet)}, which makes the pot {bb(pot + bet)}. "
        "How much equity do you need to call?",
        share_quiz(random, price(pot, bet)),
        _working(pot, bet),
    )
    return CourseHand(question, _facing_all_in(pot, bet).scene("BTN", {"BTN": hand}, board))


def _count_outs(random: Random) -> CourseHand:
    hand, against, board = _deal(random)
    found = outs(hand, against, board)
    question = Question(
        "You are behind, with the river to come. How many outs do you have?",
        count_quiz(random, len(found)),
        f"You win with {shown(sorted(found, reverse=True))}: {len(found)} of the {UNSEEN} cards that are "
        f"left, or {pct(len(found) / UNSEEN, 0)} equity.",
    )
    return CourseHand(question, cards={"Board": board, "You": hand, "Your opponent": against})


def _call_or_fold(random: Random) -> CourseHand:
    is_call, pot = random.random() < 0.5, random.choice(_POTS)
    while True:
        hand, against, board = _deal(random)
        found = outs(hand, against, board)
        evs = {pot * size: call_ev(pot, pot * size, len(found) / UNSEEN) for size in _SIZES}
        clear = [bet for bet, ev in evs.items() if (ev if is_call else -ev) > EV_INACCURACY * (pot + bet)]
        if clear:
            break
    bet = random.choice(clear)
    question = Question(
        f"Your opponent goes all in for {bb(bet)}, which makes the pot {bb(pot + bet)}. "
        f"For practice, you can see their cards: {shown(against)}.",
        call_or_fold(pot + bet, evs[bet]),
        f"{_working(pot, bet)} Your {len(found)} outs, {shown(sorted(found, reverse=True))}, give you "
        f"{pct(len(found) / UNSEEN, 0)}. A call {result_words(evs[bet])} on average.",
    )
    return CourseHand(question, _facing_all_in(pot, bet).scene("BTN", {"BTN": hand, "BB": against}, board))


HANDS = (_price, _count_outs, _call_or_fold, _call_or_fold, _call_or_fold)
