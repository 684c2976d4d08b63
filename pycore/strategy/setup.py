"""How a hand starts: its table, what the chips are worth, and how its players choose their sizes."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, cast

from pycore.grading.stored import StoredStart
from pycore.payoffs.bounties import Bounties
from pycore.payoffs.icm import Prizes
from pycore.payoffs.payoff import CHIPS, Payoff
from pycore.payoffs.rake import Rake
from pycore.table.betting import State
from pycore.table.seats import positions
from pycore.table.table import Table


@dataclass(frozen=True)
class Setup:
    """Amounts are whole numbers in the table's units, and players are numbered from the button's left."""

    table: Table
    payoff: Payoff = CHIPS
    tournament: bool = False
    knockout: bool = False  # There are bounties, whether or not the payoff can price them.
    push_fold: bool | None = None  # Whether everyone plays it. None: wherever a tournament stack is short.
    any_size: bool = False  # As at a real table: any size may be played, and no move puts a hand off-tree.
    missing: str = ""  # Why no decision of this hand can be graded.
    # Only for a hand that starts at a given solution, whose table's smallest bet is less than a big blind.
    given_big_blind: int = 0

    @property
    def big_blind(self) -> float:
        return self.given_big_blind or self.table.big_blind

    @cached_property
    def state(self) -> State:
        """Before anyone acts."""
        return State.start(self.table)

    @cached_property
    def big_blind_player(self) -> int:
        """Next to the button if heads-up, or if there is no small blind."""
        blinds = self.table.blinds
        return 0 if len(blinds) == 2 or (blinds[0] and not blinds[1]) else 1

    @cached_property
    def order(self) -> tuple[int, ...]:
        """The players from the big blind's left, as solvers number them."""
        count = len(self.table.stacks)
        return tuple([(self.big_blind_player + 1 + step) % count for step in range(count)])

    @property
    def small_blind(self) -> float:
        """In big blinds, at a table that `is_regular`."""
        return self.table.blinds[self.big_blind_player - 1] / self.big_blind

    @property
    def antes(self) -> float:
        """In big blinds, from all the players together."""
        return (sum(self.table.antes) + sum(self.table.dead)) / self.big_blind

    @cached_property
    def plays_for_chips(self) -> bool:
        """With one prize or two players left, prizes follow the chips."""
        prizes, players = self.payoff.prizes, self.payoff.players_left(len(self.table.stacks))
        return not (
            self.knockout or self.payoff.bounties or (sum(map(bool, prizes.payouts)) > 1 and players > 2)
        )

    def prizes_in_blinds(self, players: Sequence[int]) -> Payoff:
        """Without the rake, for a table of those players. Bounties are chips unless there are payouts."""
        prizes, bounties, unit = self.payoff.prizes, self.payoff.bounties, self.big_blind
        if bounties:
            heads = (bounties.heads[player] / (1 if prizes.payouts else unit) for player in players)
            bounties = replace(bounties, heads=tuple(heads))
        return Payoff(replace(prizes, field=tuple(stack / unit for stack in prizes.field)), bounties)

    @property
    def seats(self) -> tuple[str, ...]:
        if self.given_big_blind:
            return "OOP", "IP"
        return positions(len(self.table.stacks), self.big_blind_player)

    @cached_property
    def is_regular(self) -> bool:
        """Whether the blinds are the usual two, in their usual seats."""
        big, blinds = self.big_blind_player, self.table.blinds
        small, posted = blinds[big - 1], blinds[big]
        is_whole = posted == min(self.big_blind, self.state.stacks[big])
        is_alone = sum(blinds) == small + posted and not (big == 0 and len(blinds) > 2 and small)
        return is_whole and is_alone and small <= self.big_blind

    @cached_property
    def stored(self) -> StoredStart:
        """As JSON, without what is empty, and without the zeros that end a list of posts."""
        table, prizes, bounties, rake = self.table, self.payoff.prizes, self.payoff.bounties, self.payoff.rake
        optional = {
            "blinds": _trimmed(table.blinds),
            "antes": _trimmed(table.antes),
            "dead": _trimmed(table.dead),
            "tournament": self.tournament,
            "any_size": self.any_size,
            "knockout": self.knockout,
            "payouts": list(prizes.payouts),
            "field": list(prizes.field),
            "bounties": bounties and list(bounties.heads),
            "cash_share": bounties and bounties.cash_share,
            "rake": rake and rake.share,
            "rake_cap": rake and math.isfinite(rake.cap) and rake.cap,
        }
        stored = {"big_blind": table.big_blind, "stacks": list(table.stacks), "first": self.state.actor}
        stored |= {key: value for key, value in optional.items() if value}
        return cast(StoredStart, stored if self.push_fold is None else stored | {"push_fold": self.push_fold})

    @staticmethod
    def from_json(stored: Mapping[str, Any]) -> "Setup":
        stacks = tuple(map(int, stored["stacks"]))
        antes, blinds, dead = (
            (*map(int, stored.get(key, ())), *(0,) * len(stacks))[: len(stacks)]
            for key in ("antes", "blinds", "dead")
        )
        button, last_blind = len(stacks) - 1, (stored["first"] or 0) - 1
        table = Table(stacks, int(stored["big_blind"]), antes, blinds, dead, button, last_blind, "lenient")
        if any(blind > chips for blind, chips in zip(blinds, table.playable(), strict=True)):
            raise ValueError("a player posts more than the stack holds")
        prizes = Prizes(*(tuple(map(float, stored.get(key, ()))) for key in ("payouts", "field")))
        heads = tuple(float(head) for head in stored.get("bounties", ()))
        if heads and len(heads) != len(stacks):
            raise ValueError("each player needs a bounty")
        rake = (
            Rake(float(stored["rake"]), float(stored.get("rake_cap", math.inf))) if "rake" in stored else None
        )
        push_fold = stored.get("push_fold")
        return Setup(
            table,
            Payoff(prizes, Bounties(heads, float(stored["cash_share"])) if heads else None, rake),
            tournament=bool(stored.get("tournament") or prizes.payouts),
            knockout=bool(stored.get("knockout")),
            push_fold=None if push_fold is None else bool(push_fold),
            any_size=bool(stored.get("any_size")),
        )


def _trimmed(amounts: Sequence[float]) -> list[float]:
    posts = list(amounts) if any(amounts) else []
    while posts and not posts[-1]:
        posts.pop()
    return posts
