"""One hand of the trainer. Each action makes a new one, so that several choices can be played ahead."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NotRequired, cast

import numpy as np

from pycore.cards.combos import COMBO_INDEX
from pycore.cards.deck import Card, format_cards
from pycore.cards.evaluator import combo_strengths
from pycore.strategy.follower import Follower
from pycore.strategy.situations import situation_of
from pycore.table.actions import DECISIONS, FOLD, UNCALLED, Action
from pycore.table.betting import State
from pycore.table.pots import award, pots_of
from pycore.table.record import ActionRow, HandRecord
from pycore.table.seats import positions
from pycore.table.streets import PREFLOP
from pycore.table.table import Table

Json = dict[str, Any]

VERSION = 1
BIG_BLIND = 1000  # In a table's whole units. The charts' ante is an eighth of it.
_DIGITS = 6


class DealtRecord(HandRecord):
    small_blind: NotRequired[float]  # A drill that starts after the flop has none.
    rake: NotRequired[float]


@dataclass(frozen=True)
class TrainerHand:
    follower: Follower
    opening: Json  # The part of the record that never changes: `players`, and any `pot` and `street`.
    rows: tuple[ActionRow, ...]  # In big blinds.
    hero: int = 0
    cards: tuple[tuple[Card, ...], ...] = ()  # Each player's, once they are dealt.
    runout: tuple[Card, ...] = ()  # All five cards of the board, dealt with the players' cards.
    skipped: tuple[int, ...] = ()  # The rows of the hero's moves that Standard played, as too clear to ask.

    @property
    def state(self) -> State:
        return self.follower.state

    @property
    def board(self) -> tuple[Card, ...]:
        return self.follower.board

    @property
    def big_blind(self) -> float:
        """In the table's units."""
        return self.follower.setup.big_blind

    @property
    def positions(self) -> list[str]:
        return [player["position"] for player in self.opening["players"]]

    @property
    def street(self) -> int:
        return self.state.street

    @property
    def situation(self) -> str:
        return situation_of(self.follower.point)

    @property
    def can_be_watched(self) -> bool:
        """The hero has folded, and others play on."""
        return self.hero not in self.state.live and not self.state.is_over

    def after(self, move: Action) -> "TrainerHand":
        follower, player = self.follower.after(move), self.state.player
        state = follower.state
        rows = [(self.street, player, move.kind, self._bb(state.bets[player] - self.state.bets[player]))]
        if state.actor is None:
            bettor, uncalled = state.uncalled()
            rows += [(self.street, bettor, UNCALLED, self._bb(uncalled))] if uncalled else []
        return replace(self, follower=follower, rows=(*self.rows, *rows))

    def next_street(self, runout: Sequence[Card]) -> "TrainerHand":
        return replace(self, follower=self.follower.next_street(runout))

    def record(self, over: bool) -> DealtRecord:
        """In the layout of an imported hand's. A hand may be `over` before it is settled: the drill stops."""
        contested = self.state.is_over and len(self.state.live) > 1
        won, rake = self._winnings() if over and self.state.is_over else ([0.0] * len(self.cards), 0)
        players = []
        for index, player in enumerate(self.opening["players"]):
            own = [row for row in self.rows if row[1] == index]
            paid = sum(-amount if kind == UNCALLED else amount for _, _, kind, amount in own)
            entered = any(kind in DECISIONS and kind != FOLD for _, _, kind, _ in own)
            in_showdown = contested and index in self.state.live
            shown = index == self.hero or (over and (entered or in_showdown or "pot" in self.opening))
            cards = {"cards": format_cards(self.cards[index])} if shown else {}
            players.append(player | cards | {"won": won[index], "net": round(won[index] - paid, _DIGITS)})
        record = self.opening | {
            "version": VERSION,
            "site": "Trainer",
            "big_blind": 1,
            "hero": self.hero,
            "players": players,
            "actions": list(self.rows),
            "boards": [format_cards(self.runout if over and contested else self.board)],
            "over": over,
        }
        return cast(DealtRecord, record | ({"rake": rake} if rake else {}))

    def _winnings(self) -> tuple[list[float], float]:
        """What each player takes from the pot, and what the room does."""
        strengths = combo_strengths(self.runout)[[COMBO_INDEX[cards] for cards in self.cards]]
        won = np.array(award(pots_of(self.state.collected()), strengths.tolist()), dtype=np.float64)
        rake, saw_flop = self.follower.setup.payoff.rake, bool(self.board) or len(self.state.live) > 1
        paid = rake.paid(won[None], saw_flop)[0].round() if rake else np.zeros_like(won)
        return [self._bb(chips) for chips in (won - paid).tolist()], self._bb(float(paid.sum()))

    def _bb(self, chips: float) -> float:
        return round(chips / self.big_blind, _DIGITS)


def regular_table(
    stacks: Sequence[float], small_blind: float = 0.5, ante: float = 0, bb_ante: float = 0
) -> Table:
    """Amounts are in big blinds, and `stacks` in order of action."""
    chips = [max(round(stack * BIG_BLIND), 1) for stack in stacks]
    sb, bb, each, dead = (round(amount * BIG_BLIND) for amount in (small_blind, 1, ante, bb_ante))
    return Table.regular(chips, sb, bb, each, dead).from_button()


def seated(follower: Follower) -> TrainerHand:
    """The hand at a `regular_table`, where nobody has acted."""
    table = follower.setup.table
    opening = {
        "small_blind": table.blinds[follower.setup.big_blind_player - 1] / BIG_BLIND,
        "players": [
            {"name": "", "position": position, "stack": stack / BIG_BLIND}
            for position, stack in zip(positions(len(table.stacks)), table.stacks, strict=True)
        ],
    }
    rows = tuple((PREFLOP, player, kind, chips / BIG_BLIND) for kind, player, chips in table.posts())
    return TrainerHand(follower, opening, rows)
