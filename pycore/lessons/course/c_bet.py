"""Bet or check on the flop, against an opponent who calls with any pair or draw. Nobody bets later."""

from collections.abc import Collection
from functools import partial
from random import Random
from typing import NamedTuple

from pycore.cards.deck import RANKS
from pycore.cards.made_hands import draws, made_hand
from pycore.cards.ranges import parse_range
from pycore.grading.constants import EV_INACCURACY
from pycore.lessons.course.dealing import CourseHand, Moment, result_words
from pycore.lessons.hands import (
    BLIND_CALL,
    BUTTON_OPEN,
    PAIR_OR_DRAW,
    STRONG_DRAWS,
    TOP_PAIRS,
    UNPAIRED,
    Board,
    Hand,
    deal_board,
    deal_from,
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
_WELL_AHEAD = 0.65  # A value bet's equity when it is called.
_TEN, _KING, _STRAIGHT_SPAN = RANKS.index("T"), RANKS.index("K"), 4
VALUE, BLUFF, SEMI_BLUFF, GIVE_UP = (
    "This is a value bet: many worse hands call.",
    "This dry flop misses most of their range, so a bluff works often enough.",
    "This is a semi-bluff: you win if they fold, and can still improve if they call.",
    "This wet flop gives too many of their hands a pair or a draw, and you have neither. Check.",
)


class Outlook(NamedTuple):
    folds: float
    called: float  # The hand's equity against those that call.
    bet: float  # The EVs.
    check: float


def outlook(hand: Hand, board: Board) -> Outlook:
    weights, calls = live(parse_range(BLIND_CALL), hand, board), holding(board, PAIR_OR_DRAW)
    folds, called = share(weights, ~calls), equity(hand, weights * calls, board)
    return Outlook(folds, called, bet_ev(POT, BET, folds, called), POT * equity(hand, weights, board))


def is_high_and_dry(board: Board) -> bool:
    top, middle, _ = (card // 4 for card in board)
    return top >= _KING and middle < _TEN and len({card % 4 for card in board}) == len(board)


def is_middling_and_wet(board: Board) -> bool:
    top, _, bottom = (card // 4 for card in board)
    return top <= _TEN and top - bottom <= _STRAIGHT_SPAN and len({card % 4 for card in board}) == 2


# One bet alone would also favour bluffs on low flops and checks on high ones, which solved play does not.
# So a hand without a pair or a draw is dealt only on flops where the two agree.
_FLOPS = {BLUFF: is_high_and_dry, GIVE_UP: is_middling_and_wet}


def _is_clear_case(reason: str, hand: Hand, board: Board) -> bool:
    if reason != VALUE and made_hand(hand, board) not in UNPAIRED:
        return False
    if reason in _FLOPS and set(draws(hand, board)) & {*STRONG_DRAWS, "gutshot"}:
        return False
    seen = outlook(hand, board)
    lead = (seen.check - seen.bet if reason == GIVE_UP else seen.bet - seen.check) / POT
    holds = {VALUE: seen.called > _WELL_AHEAD, BLUFF: seen.folds > 0.5, GIVE_UP: seen.folds < 0.5}
    return lead > EV_INACCURACY and holds.get(reason, True)


def _bet_or_check(kinds: Collection[str], reason: str, random: Random) -> CourseHand:
    while True:
        board = deal_board(random, 3)
        if reason in _FLOPS and not _FLOPS[reason](board):
            continue
        fitting = parse_range(BUTTON_OPEN) * holding(board, kinds)
        if fitting.any() and _is_clear_case(reason, hand := deal_from(random, fitting), board):
            break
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


_value = partial(_bet_or_check, (*TOP_PAIRS, "two_pair", "set"), VALUE)
_semi_bluff = partial(_bet_or_check, STRONG_DRAWS, SEMI_BLUFF)
_give_up = partial(_bet_or_check, UNPAIRED, GIVE_UP)
_bluff = partial(_bet_or_check, UNPAIRED, BLUFF)

HANDS = (_value, _give_up, _bluff, _give_up, _semi_bluff)
