"""The ranges at a node: what each is worth, what it has made, and how the next card changes its worth."""

from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from pycore.arrays import Floats
from pycore.cards.combos import unblocked
from pycore.cards.deck import CARD_NAMES, Card
from pycore.cards.made_hands import DRAWS, MADE, holdings
from pycore.postflop.spot import Spot, facing
from pycore.postflop.views import Source, View

HOLDINGS = MADE | DRAWS
_PRESENT = 5e-4  # A smaller share rounds to nothing.
# What a combo is called, first match first: a draw says more than ace high or nothing.
_UNMADE = ("ace_high", "nothing")
_TITLES = (*(key for key in MADE if key not in _UNMADE), "flush_draw", "open_ended", "gutshot", *_UNMADE)
_PERCENTILES = np.linspace(0, 1, 101)


@dataclass(frozen=True)
class RangeAt:
    """One player's range at a view's node. In a tournament its EVs are prize money, beyond folding."""

    view: View
    player: int
    unit: float | None = None  # With one, EVs are always chips, and each of the tree's counts as so many.

    @property
    def is_acting(self) -> bool:
        return self.view.node.kind == "decision" and self.view.node.player == self.player

    @cached_property
    def evs(self) -> Floats | None:
        """(1326,) None where the source has none, as the library for a player who waits."""
        try:
            return self._rate * self.view.solution.ev(self.view, self.view.node, self.player)
        except ValueError:
            return None

    @property
    def action_evs(self) -> Floats:
        """(actions, 1326) For the player to act."""
        return self._rate * self.view.action_ev

    @property
    def _rate(self) -> float:
        return self.unit or float(self.view.solution.spot.rates[self.player])

    def ev(self, other: "RangeAt") -> float | None:
        """Of the whole range. Without EVs of its own, it is what the other range leaves of the pot."""
        weights = self.view.weights
        if self.evs is not None:
            return float((weights[self.player] * self.evs).sum())
        if other.evs is None:
            return None
        return (self.unit or 1) * self.view.pot - float(weights[other.player] @ other.evs)

    def realized(self, other: "RangeAt") -> float | None:
        """The EV as a share of what equity alone would win."""
        ev, equity = self.ev(other), float(self.view.range_equity[self.player])
        worth = (
            self.view.pot_worth(self.player) * self._rate / float(self.view.solution.spot.rates[self.player])
        )
        return ev / (equity * worth) if ev is not None and equity > 0.001 and worth > 0 else None

    def by_holding(self) -> Iterator[tuple[str, float, float, Floats]]:
        """Each key of HOLDINGS that is in the range, with its share, its equity and its (actions,) mix."""
        view, whole = self.view, self.view.weights[self.player]
        for name, hands in holdings(view.board).items():
            if whole @ hands >= _PRESENT:
                weights = whole * hands
                share = float(weights.sum())
                mix = view.strategy @ weights / share if self.is_acting else np.zeros(0)
                yield name, share, float(view.equity[self.player] @ weights) / share, mix

    def distribution(self) -> Floats:
        """The equity at each percentile of the range, weakest first. Empty if the range is."""
        equity, weights = self.view.equity[self.player], self.view.weights[self.player]
        held = np.flatnonzero(weights > weights.max() * _PRESENT)
        if not len(held):
            return np.zeros(0)
        order = held[np.argsort(equity[held])]
        passed = np.cumsum(weights[order])
        return equity[order[np.minimum(np.searchsorted(passed, _PERCENTILES * passed[-1]), len(order) - 1)]]


def combo_titles(board: Sequence[Card]) -> list[str]:
    """What each of the 1,326 combos is called on this board."""
    held = holdings(board)
    return [HOLDINGS[_TITLES[first]] for first in np.argmax([held[key] for key in _TITLES], axis=0).tolist()]


def line_chance(spot: Spot, view: View) -> float:
    """How often play gets from `spot` to the view, given the cards. The view may be of a subgame."""
    start = spot.weights * unblocked(view.board)
    deals = float(start[0] @ facing(start[1]))
    return float(view.reach[0] @ facing(view.reach[1])) / deals if deals else 0.0


def next_card_evs(source: Source, words: Sequence[str]) -> Generator[float, None, dict[str, list[float]]]:
    """Both ranges' EVs after each card that can follow the line. It yields the share done."""
    evs, cards = {}, source.spot.next_cards(source.spot.follow(words).board)
    for done, card in enumerate(cards, 1):
        after = source.at((*words, CARD_NAMES[card]))
        if after.weights.any():
            evs[CARD_NAMES[card]] = (after.range_ev * source.spot.rates).tolist()
        yield done / len(cards)
    return evs
