"""One moment of an imported hand, as the problems that the calculators and the solver take."""

from dataclasses import dataclass
from typing import NamedTuple

from pycore.arrays import Floats
from pycore.cards.deck import Card
from pycore.cards.equity import MOST_PLAYERS
from pycore.grading.decision import SOLVED
from pycore.hands.review import Stored, follow, knows_stacks, postflop_moves, setup_of
from pycore.payoffs.payoff import Payoff
from pycore.preflop.pushfold.game import MOST_SEATS
from pycore.steps import Steps
from pycore.strategy.advice import by_combo
from pycore.strategy.follower import Follower
from pycore.strategy.postflop.rounds import Round
from pycore.table.actions import DECISIONS, FOLDS, Action
from pycore.table.streets import Street

Holding = str | Floats  # Two cards as they are stored, or else a weight for each combo.
_SHORT_CASH = 25  # Big blinds, up to which a cash hand is one for the push/fold calculator.


class StreetSpot(NamedTuple):
    """A heads-up street from its start, in big blinds. Of each pair, the first is out of position."""

    street: Street
    board: tuple[Card, ...]
    ranges: tuple[Floats, Floats]
    seats: tuple[str, str]
    betting: Round  # The whole street's, with its real sizes.
    played: int  # How many of those actions came before the moment.


@dataclass(frozen=True)
class Moment:
    stored: Stored
    street_start: Follower
    follower: Follower
    is_over: bool  # The cards that were shown at the end are known.

    def holdings(self) -> list[Holding]:
        """One player's, then the others'. Those who have yet to enter the pot are left out.

        At a graded decision it is the very match that the verdict's equity is of.
        """
        if match := self.graded_match():
            return match
        stored, now, actor = self.stored, self.follower, self.follower.state.player
        entered = {point.player for point, move in now.steps if move != FOLDS}
        own = stored["hero"] if stored["hero"] is not None else actor
        shown = {rival: self.is_over and cards_of(stored, rival) for rival in now.state.live if rival != own}
        ranges = now.ranges(unblock=False)
        rivals = [cards or ranges[rival] for rival, cards in shown.items() if cards or rival in entered]
        return [cards_of(stored, own) or ranges[own], *rivals][:MOST_PLAYERS]

    def graded_match(self) -> list[Holding] | None:
        now = self.follower
        actor, held = now.state.player, now.foresight.held
        advice = None if self.is_over or actor not in held else now.advice(held[actor])
        is_multiway = now.board and len(now.point.rivals) > 1
        if advice and advice.strategy and advice.source in SOLVED and not is_multiway:
            return [cards_of(self.stored, actor), by_combo(advice.strategy.faced())]
        return None

    def street_spot(self) -> StreetSpot | None:
        """None unless it is after the flop, and two players with known stacks have chips left."""
        start = self.street_start
        point, unit = start.point, start.setup.big_blind
        if not knows_stacks(self.stored) or not point.board or len(point.rivals) > 1:
            return None
        betting = Round(round(point.pot / unit, 2), round(point.most / unit, 2))
        if betting.behind <= 0:
            return None
        for street, move in postflop_moves(self.stored):
            if street == start.state.street and not betting.over:
                betting = betting.after(Action(move.kind, round(move.to / unit, 2)))
        oop, ip = point.player, point.rivals[0]
        ranges, seats = start.ranges(unblock=False), start.setup.seats
        pairs = (ranges[oop], ranges[ip]), (seats[oop], seats[ip])
        played = len(self.follower.point.this_street)
        return StreetSpot(start.state.street, point.board, *pairs, betting, played)


def moment(stored: Stored, payoff: Payoff, at: int | None) -> Steps[Moment | None]:
    """Before the action `at` or, without one, at the last decision. None if no decision can be followed."""
    decisions = [index for index, action in enumerate(stored["actions"]) if action[2] in DECISIONS]
    last = next((index for index in decisions if at is not None and index >= at), max(decisions, default=0))
    street_start = now = None
    for _, now, _ in follow(stored, setup_of(stored, payoff), last):
        if street_start is None or street_start.board != now.board:
            street_start = now
    if not (now and street_start):
        return None
    if now.board:
        yield from street_start.strategy()
    if now.board or now.state.actor in now.foresight.held:
        yield from now.strategy()
    found = Moment(stored, street_start, now, is_over=at is None)
    if now.board or found.graded_match() is None:
        yield from now.ranging()
    return found


def suits_push_fold(stored: Stored) -> bool:
    stacks = [player["stack"] for player in stored["players"]]
    is_short = stored["tournament"] is not None or min(stacks) <= _SHORT_CASH * stored["big_blind"]
    return is_short and len(stacks) <= MOST_SEATS and knows_stacks(stored)


def cards_of(stored: Stored, player: int) -> str:
    return str(stored["players"][player].get("cards", ""))
