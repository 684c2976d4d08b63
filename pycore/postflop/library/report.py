"""One decision of a spot across its solved flops, with the reply to each bet, and means by texture.

A flop counts by the share of all flops that it stands for, times how often the decision arises on it.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from pycore.arrays import Floats
from pycore.cards.texture import texture
from pycore.postflop.library.entry import Header
from pycore.postflop.library.flops import Flop
from pycore.postflop.library.packing import flop_decisions
from pycore.postflop.library.spots import LibrarySpot
from pycore.postflop.lines import FollowedLine, follow_line
from pycore.postflop.spot import Position
from pycore.postflop.tree import Node, street_decisions

FEW_FLOPS = 5  # A mean over fewer is marked.
RARE_BET = 0.005  # An action that is taken less often has next to no range, so no play after it is given.
_MOST_WAGERS = 2  # Decisions after more bets and raises are too rare to list.

Selection = NDArray[np.bool_]  # (flops,)


@dataclass(frozen=True)
class Trait:
    """A way to group flops. Each flop is of exactly one of its kinds."""

    name: str
    label: str
    kinds: Mapping[str, str]  # Each one's label, by its name.


_HIGH_CARDS = ("ace", "king", "queen", "jack", "ten", "nine", "eight")
TRAITS = (
    Trait(
        "height", "High card", {name: f"{name.title()}-high" for name in _HIGH_CARDS} | {"low": "7 or lower"}
    ),
    Trait("suits", "Suits", {"rainbow": "Rainbow", "two_tone": "Two-tone", "monotone": "Monotone"}),
    Trait("pairing", "Pairs", {"unpaired": "Unpaired", "paired": "Paired", "trips": "Trips"}),
    Trait(
        "connection",
        "Straights",
        {"disconnected": "Disconnected", "connected": "Open-ended draw", "straight": "Straight possible"},
    ),
)
# The broader heights of `cards.texture`, which a filter may name too.
_HEIGHTS = {"high": _HIGH_CARDS[1:3], "middle": _HIGH_CARDS[3:]}


def named_kinds(names: Collection[str]) -> list[str]:
    """The kinds that these names select, in the order of TRAITS. An unknown name selects none."""
    named = {kind for name in names for kind in _HEIGHTS.get(name, (name,))}
    return [kind for trait in TRAITS for kind in trait.kinds if kind in named]


def kinds_of(flop: Flop) -> tuple[str, ...]:
    """One for each of TRAITS."""
    found = texture(flop)
    height = "low" if found.height == "low" else _HIGH_CARDS[12 - max(flop) // 4]
    return height, found.suits, found.pairing, found.connection


def rank_order(flop: Flop) -> int:
    """Higher flops have more."""
    return sum(card // 4 * 13**place for place, card in enumerate(reversed(flop)))


@dataclass(frozen=True, eq=False)
class Sample:
    """A spot's solved flops, of which there is at least one."""

    spot: LibrarySpot
    headers: Sequence[Header]
    weights: Floats  # Each one's share of all flops.

    @cached_property
    def flops(self) -> list[Flop]:
        return [header.flop for header in self.headers]

    @cached_property
    def kinds(self) -> NDArray[np.str_]:
        """(traits, flops)"""
        return np.array([kinds_of(flop) for flop in self.flops]).T

    def decisions(self) -> list[FollowedLine]:
        """The lines to those that a report lists, shortest first."""
        spot = self.spot.on(self.flops[0])
        paths = [[node.actions[choice] for node, _, choice in at.taken] for at in flop_decisions(spot)]
        short = [path for path in paths if sum(action.to > 0 for action in path) <= _MOST_WAGERS]
        return [follow_line(spot, " ".join(map(str, path))) for path in sorted(short, key=len)]

    def select(self, kinds: Collection[str]) -> Selection:
        """The flops that are of one of these kinds in every trait that has any of them."""
        selected = np.ones(len(self.headers), dtype=np.bool_)
        for trait, held in zip(TRAITS, self.kinds, strict=True):
            if wanted := [held == kind for kind in trait.kinds if kind in kinds]:
                selected &= np.any(wanted, axis=0)
        return selected

    def groups(self, trait: Trait, kinds: Collection[str]) -> dict[str, Selection]:
        """Each of the trait's kinds that has flops, within the filter `kinds` on the other traits."""
        others = [kind for kind in kinds if kind not in trait.kinds]
        found = {kind: self.select([*others, kind]) for kind in trait.kinds}
        return {kind: selected for kind, selected in found.items() if selected.any()}

    def frequencies(self, node: Node) -> Floats:
        """(flops, actions)"""
        index = list(street_decisions(self.spot.tree)).index(node)
        return np.array([header.overview.frequencies[index] for header in self.headers])


@dataclass(frozen=True)
class Figures:
    """Shares from 0 to 1, each with a first axis of flops or of groups of flops."""

    weight: Floats  # Of all flops.
    chances: Floats  # (rows, decisions) That each decision of the line arises. This one is the last.
    strategy: Floats  # (rows, actions)
    replies: Mapping[int, Floats]  # (rows, actions) by the index of the bet or raise that they answer.
    ev: Floats  # The last raiser's as the flop comes, as a share of the pot.
    equity: Floats

    @property
    def chance(self) -> Floats:
        return self.chances[:, -1]

    @property
    def play(self) -> Floats:
        """The strategy, or NaN where an action on the way to it is rare."""
        rare = (self.chances[:, 1:] < RARE_BET * self.chances[:, :-1]).any(axis=1, keepdims=True)
        return np.where(rare, np.nan, self.strategy)

    @property
    def bet(self) -> Floats:
        """How often the player bets or raises, at any size."""
        return self.play[:, list(self.replies)].sum(axis=1)

    def reply(self, bet: int) -> Floats:
        """NaN where the bet is rare, or an action before it."""
        return np.where(self.play[:, [bet]] >= RARE_BET, self.replies[bet], np.nan)

    def means(self, groups: Sequence[Selection]) -> "Figures":
        """A row for each group, none of which may be empty."""
        dealt = np.reshape(groups, (len(groups), len(self.weight))) * self.weight
        arising = dealt * self.chance.clip(1e-9)
        replies = {
            bet: _shares(arising * self.strategy[:, bet].clip(1e-9)) @ reply
            for bet, reply in self.replies.items()
        }
        chances, ev, equity = (_shares(dealt) @ each for each in (self.chances, self.ev, self.equity))
        return Figures(dealt.sum(axis=1), chances, _shares(arising) @ self.strategy, replies, ev, equity)


def flop_figures(sample: Sample, at: Position) -> Figures:
    """A row for each flop of the sample."""
    taken = [sample.frequencies(node)[:, choice] for node, _, choice in at.taken]
    chances = np.column_stack([np.ones(len(sample.headers)), *taken]).cumprod(axis=1)
    replies = {
        index: sample.frequencies(at.node.children[index])
        for index, action in enumerate(at.node.actions)
        if action.to
    }
    first = np.array([(header.overview.ev, header.overview.equity) for header in sample.headers]).T
    ev, equity = 1 - first if sample.spot.aggressor else first
    return Figures(sample.weights, chances, sample.frequencies(at.node), replies, ev, equity)


def _shares(rows: Floats) -> Floats:
    return rows / rows.sum(axis=1, keepdims=True)
