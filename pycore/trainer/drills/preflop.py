"""The drills that start before the flop."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from random import Random

from pycore.payoffs.payoff import Payoff
from pycore.preflop.game import ChartGame
from pycore.preflop.pushfold.solution import PushFoldSolution
from pycore.preflop.pushfold.tree import Seats
from pycore.preflop.solution import ChartSolution
from pycore.steps import Steps
from pycore.strategy.follower import Follower
from pycore.strategy.setup import Setup
from pycore.strategy.sources import push_fold_source
from pycore.text.formats import short
from pycore.trainer.dealing import range_advice, walk
from pycore.trainer.drills.drill import Drill
from pycore.trainer.games import Chart, GivenGame, charts_of, game_title, hand_at, own_seats, seat_game
from pycore.trainer.hand import BIG_BLIND, Json, TrainerHand, regular_table, seated


@dataclass(frozen=True)
class FullHands(Drill):
    game: ChartGame
    seat: str = ""
    given: GivenGame | None = None
    name = "full"
    any_first_decision = True

    def attempt(self, random: Random) -> Steps[TrainerHand | None]:
        seats = [seat for seat in own_seats(self.game) if self.seat in ("", seat)]
        hand = seat_game(self.game, is_given=self.given is not None)
        return (yield from _first_turn(hand, random, random.choice(seats))) if seats else None

    def title(self, hand: TrainerHand) -> str:
        return (
            game_title(self.game, "Full hands") if self.given else f"Full hands, {short(self.game.stack)} bb"
        )


@dataclass(frozen=True)
class Preflop(Drill):
    solutions: Sequence[ChartSolution]
    seat: str = ""
    situation: str = ""
    given: GivenGame | None = None
    name = "preflop"
    preflop_only = True

    def attempt(self, random: Random) -> Steps[TrainerHand | None]:
        yield from ()
        offered = [found for solution in self.solutions if (found := self._charts(solution))]
        if not offered:
            return None
        charts = random.choice(offered)
        # The root brings up 3-bet and 4-bet pots often enough to learn them.
        (chart,) = random.choices(charts, [math.sqrt(chart.chance) for chart in charts])
        return hand_at(chart.spot, is_given=self.given is not None)

    def situations(self) -> set[str]:
        """Those that can be dealt."""
        return {chart.situation for solution in self.solutions for chart in self._charts(solution)}

    def _charts(self, solution: ChartSolution) -> list[Chart]:
        return [
            chart
            for chart in charts_of(solution)
            if self.seat in ("", chart.seat) and self.situation in ("", chart.situation)
        ]

    def title(self, hand: TrainerHand) -> str:
        if self.given:
            return game_title(self.given.game, "Preflop")
        return f"Preflop, {short(hand.opening['players'][0]['stack'])} bb"


@dataclass(frozen=True)
class PushFold(Drill):
    solution: PushFoldSolution
    seat: str = ""
    situation: str = ""
    notes: tuple[str, ...] = ()
    calculator: Json | None = None
    locked: Collection[tuple[int, Seats]] = ()  # The player is never seated at these decisions.
    name = "pushfold"
    preflop_only = True

    def attempt(self, random: Random) -> Steps[TrainerHand | None]:
        game = self.solution.game
        stacks = [stack / game.bb for stack in game.stacks]
        table = regular_table(stacks, game.sb / game.bb, game.ante / game.bb, game.bb_ante / game.bb)
        prizes = game.payoff.prizes
        prizes = replace(prizes, field=tuple(stack * BIG_BLIND / game.bb for stack in prizes.field))
        setup = Setup(table, Payoff(prizes), tournament=True, push_fold=True)
        hand = seated(Follower.start(setup, push_fold_source(self.solution)))
        found = yield from _first_turn(hand, random, self.seat, self.situation)
        if found is None or found.state.actor is None:
            return None
        live = [found.positions[player] for player in found.state.live]
        seat = game.names.index(found.positions[found.state.actor])
        all_in = tuple(earlier for earlier in range(seat) if game.names[earlier] in live)
        return None if (seat, all_in) in self.locked else found

    @property
    def barren(self) -> str:
        return super().barren + " Locked decisions are not dealt." * bool(self.locked)

    def title(self, hand: TrainerHand) -> str:
        game = self.solution.game
        return f"Push/fold, {game.seats} players, {'ICM' if game.payoff.prizes.payouts else 'chip EV'}"

    def stakes(self, hand: TrainerHand) -> list[str]:
        return super().stakes(hand) + ["Locked ranges"] * bool(self.locked)


def _first_turn(
    hand: TrainerHand, random: Random, seat: str, situation: str = ""
) -> Steps[TrainerHand | None]:
    seats = hand.positions
    hero = seats.index(seat) if seat else random.randrange(len(seats))
    found = yield from walk(hand, random, lambda at: at.state.actor == hero)
    if found is None or situation not in ("", found.situation):
        return None
    return None if (yield from range_advice(found)).strategy is None else found
