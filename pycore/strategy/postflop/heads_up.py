"""A real pot from the moment that two players are left in it, as the solvers take it: in big blinds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from pycore.errors import InputError
from pycore.payoffs.payoff import Payoff
from pycore.postflop.stakes import Stakes
from pycore.steps import Steps
from pycore.strategy.point import DecisionPoint, Foresight
from pycore.strategy.postflop.entering import entered
from pycore.strategy.postflop.handover import LatePot
from pycore.strategy.postflop.narrowing import narrowed
from pycore.strategy.postflop.near_library import near_library
from pycore.strategy.postflop.pots import FlopPot
from pycore.strategy.postflop.rounds import Round, chips
from pycore.strategy.setup import Setup
from pycore.strategy.strategy import NOTHING_AT_STAKE, Missing
from pycore.table.actions import CHECKS, Action, Line
from pycore.table.betting import State
from pycore.table.streets import PREFLOP


@dataclass(frozen=True)
class HeadsUp:
    """In mid-street, the bets that both players have matched count as part of the pot."""

    start: DecisionPoint
    pot: FlopPot | LatePot
    players: tuple[int, ...]  # Out of position first.
    is_ranged: bool  # Whether a solution gave both ranges before the flop.

    def matched(self, state: State) -> float:
        """What a wager in that state is counted from, in the table's units."""
        return _matched(self.start.state) if state.street == self.start.state.street else 0

    def action(self, state: State, move: Action) -> Action:
        """A real move, as the solvers count it."""
        to = (move.to - self.matched(state)) / self.start.setup.big_blind
        return Action(move.kind, to) if move.to else move

    def played(self, point: DecisionPoint) -> Line:
        """The moves from the start to that point."""
        steps = point.before[len(self.start.before) :]
        return tuple(self.action(before.state, move) for before, move in steps)

    def ahead(self, point: DecisionPoint, moves: Sequence[Action]) -> Line:
        """The moves that follow that point on its street, as far as the rules allow them."""
        state, line = point.state, []
        for move in moves:
            try:
                state = state.after(move)
            except InputError:
                break
            line.append(self.action(state, move))
        return tuple(line)


def heads_up(start: DecisionPoint, foresight: Foresight) -> Steps[HeadsUp]:
    """At a decision after the flop with two players left. Any betting since the flop narrows their ranges."""
    setup, state, unit = start.setup, start.state, start.setup.big_blind
    players = tuple(sorted(state.live, key=setup.table.flop_order))
    entries = yield from entered(players, start, foresight)
    ranges, is_ranged = np.stack([own.weights for own in entries]), all(own.is_solved for own in entries)
    pot, stacks = _chips(state, players, unit)
    stack, stakes = min(stacks[:2]), _stakes(setup, players, pot, stacks)
    raisers = start.bettors(PREFLOP)
    aggressor = int(not raisers or raisers[-1] != players[0])
    if since := [step for step in start.before if step.point.board]:
        ranges = yield from narrowed(ranges, players, since)
        opening = _opening(start, players, Round(pot, stack))
        late = LatePot(
            ranges, pot, stack, state.street, opening, aggressor, len(raisers), len(stacks), stakes=stakes
        )
        return HeadsUp(start, late, players, is_ranged)
    seats = (setup.seats[players[0]], setup.seats[players[1]])
    own = FlopPot(
        ranges, pot, stack, seats, aggressor, stakes=stakes, raises=len(raisers), table_seats=len(stacks)
    )
    held = [foresight.held.get(player) for player in players]
    stored = None if any(entry.is_locked for entry in entries) else near_library(own, start, held)
    return HeadsUp(start, stored or own, players, is_ranged or stored is not None)


def _matched(state: State) -> float:
    return min(state.bets[player] for player in state.live)


def _order(players: Sequence[int], seats: int) -> list[int]:
    return [*players, *(other for other in range(seats) if other not in players)]


def _chips(state: State, players: Sequence[int], unit: float) -> tuple[float, tuple[float, ...]]:
    """The pot that both can win, and the stacks behind: the two players', then the others'."""
    matched, order = _matched(state), _order(players, len(state.stacks))
    bets = [matched if player in players else bet for player, bet in enumerate(state.bets)]
    staked = [earlier + bet for earlier, bet in zip(state.earlier, bets, strict=True)]
    behind = [stack - bet for stack, bet in zip(state.stacks, bets, strict=True)]
    short, deep = sorted(players, key=behind.__getitem__)
    contested = sum(min(own, staked[short] + behind[short]) for own in staked)
    behind[deep] += sum(staked) - contested  # A side pot that only the deeper player is left in.
    pot = contested + sum(state.table.dead)
    return round(pot / unit, 6), tuple(round(behind[player] / unit, 6) for player in order)


def _stakes(setup: Setup, players: Sequence[int], pot: float, stacks: tuple[float, ...]) -> Stakes | None:
    payoff, unit = setup.payoff, setup.big_blind
    if setup.plays_for_chips:
        rake = payoff.rake
        if not (rake and rake.share and rake.cap):
            return None
        return Stakes(Payoff(rake=replace(rake, cap=rake.cap / unit)), pot, stacks[:2])
    try:
        return Stakes(setup.prizes_in_blinds(_order(players, len(stacks))), pot, stacks)
    except InputError:
        raise Missing(NOTHING_AT_STAKE) from None


def _opening(start: DecisionPoint, players: Sequence[int], betting: Round) -> Line:
    """The shortest betting between two players that gives the one to act the same turn and price."""
    actor, state = players.index(start.player), start.state
    if not start.to_call:
        return (CHECKS,) * actor
    betting = betting if actor else betting.after(CHECKS)
    bet = (max(state.bets[player] for player in players) - _matched(state)) / start.setup.big_blind
    return (*betting.actions, betting.wager(chips(bet) if start.limits else betting.behind))
