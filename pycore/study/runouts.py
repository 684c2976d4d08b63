"""The same moment of a hand on each card that could have come, or can come next."""

from collections.abc import Iterator
from typing import NamedTuple

from pycore.cards.deck import CARD_NAMES, Card
from pycore.steps import Steps
from pycore.study.edits import Words
from pycore.study.walk import Taken, Walk
from pycore.table.actions import CHECK


class Runouts(NamedTuple):
    dealing: Walk  # Just before the card.
    lines: tuple[Words, ...]  # From the card to each decision that is compared.

    def cards(self) -> Iterator[list[Card]]:
        """Highest first. Those in one list differ only by suits that the board lacks, and so play alike."""
        board = self.dealing.follower.board
        suits = set(range(4) if self.dealing.edits.locks else (card % 4 for card in board))
        alike: dict[tuple[int, int], list[Card]] = {}
        for card in reversed(range(52)):
            if card not in board:
                alike.setdefault((card // 4, card % 4 if card % 4 in suits else -1), []).append(card)
        return iter(alike.values())

    def after(self, card: Card) -> Steps[list[Walk]]:
        dealt = yield from self.dealing.along([CARD_NAMES[card]])
        walks = []
        for line in self.lines:
            walks.append((yield from dealt.along(line)))
        return walks


def runouts(flop: Walk, here: Walk) -> Steps[Runouts | None]:
    """Of the awaited card, or else the last one. On the flop, of the turn after the commonest betting.

    `here` is a walk from the start of the `flop`.
    """
    cards = [index for index, step in enumerate(here.steps) if not isinstance(step, Taken)]
    since: Words = ()
    if cards and not here.awaits_card:
        dealing, since = (yield from flop.along(here.words[: cards[-1]])), here.portable[cards[-1] + 1 :]
    else:
        dealing = yield from here.along(here.likeliest())
    if not (dealing.awaits_card and (here.choice or here.awaits_card)):
        return None
    return Runouts(dealing, (since,) if cards and not here.awaits_card else ((), (CHECK,)))
