"""A share of the opponents' hands, card by card, as the study screen draws it."""

from collections.abc import Sequence
from typing import TypedDict

from pycore.cards.deck import CARD_NAMES, Card
from pycore.study.blockers import Removal


class Blocking(TypedDict):
    label: str  # Such as "Bet 1.8".
    what: str  # The share, such as "BB folds".
    raising: str  # What a card blocks if it raises the share, such as "calls",
    lowering: str  # and if it lowers it.
    overall: float
    cards: dict[str, float]  # The share, for a player who holds that card.


def blocking(
    label: str, what: str, blocked: tuple[str, str], found: Removal, board: Sequence[Card] = ()
) -> Blocking:
    shares = found.by_card.round(4).tolist()
    return {
        "label": label,
        "what": what,
        "raising": blocked[0],
        "lowering": blocked[1],
        "overall": round(found.overall, 4),
        "cards": {name: shares[card] for card, name in enumerate(CARD_NAMES) if card not in board},
    }
