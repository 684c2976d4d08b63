"""The drills that start at one decision: a stored one, or the one that a line leads to."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from pycore.cards.deck import Card
from pycore.errors import InputError
from pycore.preflop.game import ChartSpot
from pycore.steps import Steps
from pycore.strategy.follower import Follower
from pycore.table.actions import ALL_IN, Action
from pycore.table.record import ActionRow
from pycore.trainer.dealing import complete_board
from pycore.trainer.drills.drill import Drill
from pycore.trainer.games import GivenGame, game_title, hand_at, own_seats
from pycore.trainer.hand import Json, TrainerHand
from pycore.trainer.pots import pot_title


@dataclass(frozen=True)
class Again(Drill):
    """One decision of a stored hand, imported or the trainer's, with its table, board and line."""

    follower: Follower  # Just before the decision.
    record: Json
    decision: Json
    at: int  # The decision's index in the record's actions.
    name: str = "full"
    preflop_only: bool = False
    held: tuple[Card, ...] = ()
    calculator: Json | None = None
    given: GivenGame | None = None

    def attempt(self, random: Random) -> Steps[TrainerHand | None]:
        yield from ()
        try:
            return TrainerHand(self.follower, *self._so_far())
        except (LookupError, TypeError, ArithmeticError):
            raise InputError("That hand is damaged, and cannot be dealt again.", "record") from None

    def _so_far(self) -> tuple[Json, tuple[ActionRow, ...]]:
        unit = self.record["big_blind"]
        players = [
            {key: player[key] for key in player.keys() & {"position"}}
            | {"name": "", "stack": player["stack"] / unit}
            for player in self.record["players"]
        ]
        opening = {key: self.record[key] for key in self.record.keys() & {"pot", "street"}}
        rows = [(*row[:3], row[3] / unit) for row in self.record["actions"][: self.at]]
        return opening | {"players": players}, tuple(rows)

    def title(self, hand: TrainerHand) -> str:
        return f"Again: {self.decision['street']}, {self.decision['situation']}"


@dataclass(frozen=True)
class AtLine(Drill):
    """The player has the seat that is to act after the line, and plays on to the river."""

    spot: ChartSpot  # After the betting before the flop, as far as the line has it.
    board: tuple[Card, ...] = ()  # Whatever the betting needs beyond these is dealt anew for each hand.
    betting: Sequence[Action] = ()  # After the flop, in big blinds.
    given: GivenGame | None = None
    name = "line"

    def attempt(self, random: Random) -> Steps[TrainerHand | None]:
        yield from ()
        runout = complete_board(random, self.board)
        hand = hand_at(self.spot, is_given=self.given is not None)
        if self.betting and not self.spot.is_over:
            raise InputError("Line: the betting before the flop has not ended.", "line")
        for action in self.betting:
            hand = _to_a_decision(hand, runout)
            hand = hand.after(_move(hand, action))
        hand = _to_a_decision(hand, runout)
        if (seat := hand.positions[hand.state.player]) not in own_seats(self.spot.game):
            raise InputError(f"That decision is {seat}'s, and a ready-made opponent has that seat.", "line")
        return hand

    def title(self, hand: TrainerHand) -> str:
        game = self.spot.game
        return f"{pot_title(self.spot)} · {game_title(game)}" if self.spot.is_over else game_title(game)


def _to_a_decision(hand: TrainerHand, runout: Sequence[Card]) -> TrainerHand:
    if hand.state.is_over:
        raise InputError("Line: the hand is over there, so nobody has a decision to train.", "line")
    return hand if hand.state.actor is not None else hand.next_street(runout)


def _move(hand: TrainerHand, action: Action) -> Action:
    point = hand.follower.point
    if action.kind == ALL_IN:
        move = point.wager(math.inf)
    else:
        move = point.wager(action.to * hand.big_blind) if action.to else action
    if not move.to and (action.to or move not in hand.state.passive_actions()):
        raise InputError(f"Line: {hand.positions[point.player]} cannot {action.kind} there.", "line")
    return move
