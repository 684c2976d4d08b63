"""Naming a hand, and saying which of two wins."""

from collections import Counter
from collections.abc import Callable, Sequence
from itertools import combinations
from random import Random

from pycore.cards.deck import Card, card_set
from pycore.cards.evaluator import (
    CATEGORIES,
    CATEGORY_SHIFT,
    FULL_HOUSE,
    PAIR,
    STRAIGHT,
    STRAIGHT_FLUSH,
    TWO_PAIR,
    strength,
)
from pycore.lessons.course.dealing import CourseHand
from pycore.lessons.hands import Board, Hand
from pycore.lessons.questions import Question, Quiz
from pycore.lessons.view import shown

# By the evaluator's category, from the worst, each with a hand of its kind.
RANKINGS = (
    ("High card", "AsJd8c6h3s"),
    ("One pair", "QhQs9d6c2h"),
    ("Two pair", "JcJd4s4hAd"),
    ("Three of a kind", "7s7h7dKc2s"),
    ("Straight", "Tc9d8s7h6c"),
    ("Flush", "KhJh8h5h2h"),
    ("Full house", "9s9d9c4h4s"),
    ("Four of a kind", "QsQhQdQc5d"),
    ("Straight flush", "9s8s7s6s5s"),
)
YOU, THEY, SPLIT = WINNERS = ("You", "Your opponent", "A split pot")
_CHOICES = 4
_ACE, _FIVE = 12, 3


def best_five(cards: Sequence[Card]) -> tuple[Card, ...]:
    """In the order that a player reads them: the largest group first, and a low ace last."""
    five = max(combinations(cards, 5), key=_strength)
    counts = Counter(card // 4 for card in five)
    ordered = sorted(five, key=lambda card: (counts[card // 4], card), reverse=True)
    is_wheel = _category(five) in (STRAIGHT, STRAIGHT_FLUSH) and {_ACE, _FIVE} <= set(counts)
    return tuple(ordered[is_wheel:] + ordered[:is_wheel])


def _strength(cards: Sequence[Card]) -> int:
    return strength(card_set(cards))


def _category(cards: Sequence[Card]) -> int:
    return _strength(cards) >> CATEGORY_SHIFT


def _name(category: int) -> str:
    name = RANKINGS[category][0].lower()
    return f"a {name}" if CATEGORIES[category].endswith(("straight", "flush", "house")) else name


def _held(hand: Hand, board: Board) -> str:
    return f"{_name(_category(hand + board))}, {shown(best_five(hand + board))}"


def _deal(random: Random, fits: Callable[[Hand, Hand], bool]) -> tuple[Hand, Hand, Board]:
    """Two hands and a board. `fits` takes each player's seven cards."""
    while True:
        cards = tuple(random.sample(range(52), 9))
        if fits(cards[:7], cards[2:]):
            return tuple(sorted(cards[:2], reverse=True)), tuple(sorted(cards[7:], reverse=True)), cards[2:7]


def _name_it(random: Random) -> CourseHand:
    category = random.randint(TWO_PAIR, FULL_HOUSE)
    hand, _, board = _deal(random, lambda own, _: _category(own) == category > _category(own[2:]))
    lowest = random.randint(max(0, category - _CHOICES + 1), min(category, len(RANKINGS) - _CHOICES))
    quiz = Quiz(tuple(name for name, _ in RANKINGS[lowest : lowest + _CHOICES]), RANKINGS[category][0])
    why = f"Your best five cards make {_held(hand, board)}."
    return CourseHand(
        Question("What is the best hand that you can make?", quiz, why), cards={"Board": board, "You": hand}
    )


def _showdown(hand: Hand, against: Hand, board: Board) -> CourseHand:
    lead = _strength(hand + board) - _strength(against + board)
    why = f"You have {_held(hand, board)}. Your opponent has {_held(against, board)}. "
    return CourseHand(
        Question(
            "This is the showdown. Who wins?",
            Quiz(WINNERS, YOU if lead > 0 else THEY if lead else SPLIT),
            why + _decider(*sorted((hand + board, against + board), key=_strength, reverse=True)),
        ),
        cards={"Board": board, "You": hand, THEY: against},
    )


def _decider(winner: Hand, loser: Hand) -> str:
    if _category(winner) != _category(loser):
        return f"{_name(_category(winner)).capitalize()} beats {_name(_category(loser))}."
    for higher, lower in zip(best_five(winner), best_five(loser), strict=True):
        if higher // 4 != lower // 4:
            return f"The first difference decides: {shown([higher])} beats {shown([lower])}."
    return "Both have the same five ranks. Suits and a sixth card never count, so the pot is split."


def _better_kind(random: Random) -> CourseHand:
    lower = random.randint(PAIR, FULL_HOUSE - 1)

    def fits(own: Hand, other: Hand) -> bool:
        worse, better = sorted((_category(own), _category(other)))
        return lower <= worse < better <= worse + 2

    return _showdown(*_deal(random, fits))


def _kicker(random: Random) -> CourseHand:
    def fits(own: Hand, other: Hand) -> bool:
        if not _category(own) == _category(other) == PAIR > _category(own[2:]):
            return False
        return best_five(own)[0] // 4 == best_five(other)[0] // 4 and _strength(own) != _strength(other)

    return _showdown(*_deal(random, fits))


def _close_one(random: Random) -> CourseHand:
    is_split = random.random() < 0.5

    def fits(own: Hand, other: Hand) -> bool:
        is_alike = _category(own) == _category(other) >= TWO_PAIR
        return is_alike and (_strength(own) == _strength(other)) == is_split

    return _showdown(*_deal(random, fits))


HANDS = (_name_it, _better_kind, _name_it, _kicker, _close_one)
