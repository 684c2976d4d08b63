"""The words for options, hands and amounts inside a sentence."""

from pycore.cards.deck import RANKS, card_set
from pycore.cards.evaluator import CATEGORY_SHIFT, STRAIGHT, strength
from pycore.cards.hand_kinds import hand_kind
from pycore.grading.decision import Option
from pycore.reasons.claims import Names
from pycore.reasons.evidence import Evidence
from pycore.table.actions import ALL_IN, BET, CALL, CHECK, FOLD, RAISE
from pycore.text.formats import num, pct, short

DRAWS = {
    "combo_draw": "combo draw",
    "flush_draw": "flush draw",
    "open_ended": "straight draw",
    "gutshot": "gutshot",
}
_DOING = {FOLD: "folding", CHECK: "checking", CALL: "calling", BET: "betting", RAISE: "raising"}
_HIGH_CARDS = {"9": "nine", "T": "ten", "J": "jack", "Q": "queen", "K": "king"}


def doing(option: Option) -> str:
    """
    >>> doing(Option("raise", 1, size=2.5)), doing(Option("bet", 1, size=4)), doing(Option("call", 1))
    ('raising to 2.5 bb', 'betting 4 bb', 'calling')
    """
    if option.id == ALL_IN:
        return "going all in"
    size = f"{' to' * (option.action == RAISE)} {bb(option.size)}" if option.size else ""
    return _DOING[option.action] + size


def beats(key: str, evidence: Evidence) -> str:
    """For a key of MADE: "your top pair beats"."""
    return f"your {_made(key, evidence)} beat{'s' * (key not in ('trips', 'quads'))}"


def _made(key: str, evidence: Evidence) -> str:
    if key != "nothing":
        return key.removeprefix("weak_").replace("_", " ")
    low, high = (RANKS[card // 4] for card in sorted(evidence.hand))
    plays = strength(card_set([*evidence.hand, *evidence.board])) >> CATEGORY_SHIFT < STRAIGHT
    return f"{_HIGH_CARDS[high]} high" if plays and high in _HIGH_CARDS and high != low else "hand"


def hands(names: Names, evidence: Evidence, unlike: str = "") -> str:
    """`unlike` is the word that tells a hand from the player's own of the same kind."""
    own = hand_kind(evidence.hand, evidence.board) if evidence.board and unlike else None
    ordered = sorted(names, key=lambda name: name.endswith("or better"))
    return " and ".join(f"{unlike} {name}" if name == own else name for name in ordered)


def such_as(names: Names, evidence: Evidence, unlike: str = "") -> str:
    return f", such as {hands(names, evidence, unlike)}" if names else ""


def percent(share: float) -> str:
    """Only nothing reads as 0%, and only everything as 100%.

    >>> percent(0.617), percent(0.002), percent(0.998), percent(1)
    ('62%', 'under 1%', 'over 99%', '100%')
    """
    return "under 1%" if 1e-9 < share < 0.01 else "over 99%" if 0.99 < share < 1 - 1e-9 else pct(share, 0)


def part(share: float) -> str:
    """To be followed by "of".

    >>> part(0), part(0.4), part(1)
    ('none', '40%', 'all')
    """
    return {"0%": "none", "100%": "all"}.get(percent(share), percent(share))


def only(share: float) -> str:
    return f"only {part(share)}" if share >= 0.01 else part(share)


def bb(amount: float) -> str:
    return f"{short(amount) if amount >= 0.01 else 'under 0.01'} bb"


def times(factor: float) -> str:
    return f"{num(factor) if factor >= 10 else short(round(factor, 1))} times"


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'s' * (number != 1)}"
