"""Bet or check on the flop, against an opponent who calls with any pair or draw. Nobody bets later."""

from functools import partial
from random import Random
from typing import NamedTuple

from pycore.cards.deck import parse_cards
from pycore.cards.ranges import parse_range
from pycore.lessons.course.dealing import CourseHand, Moment, result_words
from pycore.lessons.hands import (
    BLIND_CALL,
    PAIR_OR_DRAW,
    Board,
    Hand,
    equity,
    holding,
    live,
    share,
)
from pycore.lessons.odds import bet_ev
from pycore.lessons.questions import Question, choose
from pycore.lessons.view import bb
from pycore.table.actions import CHECKS
from pycore.text.formats import pct

FLOP = Moment.start().raised_and_called("BTN", "BB").after(CHECKS)
POT, BET = FLOP.state.pot, 3
VALUE, BLUFF, SEMI_BLUFF, GIVE_UP = (
    "This is a value bet: many worse hands call.",
    "This dry flop misses most of their range, so a bluff works often enough.",
    "This is a semi-bluff: you win if they fold, and can still improve if they call.",
    "This wet flop gives too many of their hands a pair or a draw, and you have neither. Check.",
)
# A flop and a hand, dealt in any suits. One bet alone is sure of many hands that solved play mixes, so a test
# holds these to the flop library: it seldom makes the move that is graded wrong.
CASES = {
    VALUE: ("Js6s5h QhQd", "8s5h2h 2s2d", "AsQh7d AdKd", "JsTs6h AsJc", "As5h4d Ah5d", "Qs8h6h AsQc"),
    BLUFF: ("Ks8h3d Ts9s", "Ks8h3d Ah2h", "Ks4h3d JsTs", "Ks4h3d QdTd", "Ks7h3d Th9h", "Ks7h3d JdTd"),
    SEMI_BLUFF: ("Ts7h2h Kh9h", "JsTs2h KsQs", "As5h4d 7h6h", "7s6s2h AsQs", "Ks8s2h Js9s", "As9s6h Ks5s"),
    GIVE_UP: ("Ts7h6s AhQh", "Ts9h7s AdQd", "Js8h7h AsKs", "Js8h6d AcKc", "Qs9h7s AhKh", "5s4h2d KcJc"),
}


class Outlook(NamedTuple):
    folds: float
    called: float  # The hand's equity against those that call.
    bet: float  # The EVs.
    check: float


def outlook(hand: Hand, board: Board) -> Outlook:
    weights, calls = live(parse_range(BLIND_CALL), hand, board), holding(board, PAIR_OR_DRAW)
    folds, called = share(weights, ~calls), equity(hand, weights * calls, board)
    return Outlook(folds, called, bet_ev(POT, BET, folds, called), POT * equity(hand, weights, board))


def _bet_or_check(reason: str, random: Random) -> CourseHand:
    suits = random.sample(range(4), 4)
    dealt = parse_cards(random.choice(CASES[reason]))
    cards = tuple(card - card % 4 + suits[card % 4] for card in dealt)
    board, hand = cards[:3], cards[3:]
    seen = outlook(hand, board)
    question = Question(
        "You opened, and the big blind called and now checks. They call a bet with any pair or draw, and "
        "fold the rest.",
        choose(POT, {"Check": seen.check, f"Bet {bb(BET)}": seen.bet}),
        f"{reason} They fold {pct(seen.folds, 0)} of the time, and you have {pct(seen.called, 0)} equity "
        f"when they call. With no betting after this, a bet {result_words(seen.bet)} on average, and a check "
        f"{result_words(seen.check)}.",
    )
    return CourseHand(question, FLOP.scene("BTN", {"BTN": hand}, board))


HANDS = tuple(partial(_bet_or_check, reason) for reason in (VALUE, GIVE_UP, BLUFF, GIVE_UP, SEMI_BLUFF))
