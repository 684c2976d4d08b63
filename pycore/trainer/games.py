"""A solved game before the flop at the trainer's table, and the decisions of it that are dealt."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from pycore.payoffs.payoff import Payoff
from pycore.preflop.charts.games import SHIPPED
from pycore.preflop.game import ChartGame, ChartSpot
from pycore.preflop.solution import ChartSolution
from pycore.strategy.follower import Follower
from pycore.strategy.setup import Setup
from pycore.strategy.situations import preflop_situation
from pycore.strategy.sources import table_source
from pycore.strategy.tables import shipped_key
from pycore.table.actions import ALL_IN, RAISE, Action
from pycore.table.table import Table
from pycore.trainer.hand import BIG_BLIND, Json, TrainerHand, seated

RARE_CHART = 1e-4  # A decision that fewer deals reach is not dealt.
# What the players of each ready-made style are called.
OPPONENTS = {"calls": "loose callers", "tight": "tight players", "limps": "limpers"}


class Chart(NamedTuple):
    spot: ChartSpot
    seat: str
    situation: str
    chance: float  # That a deal gets there.


class GivenGame(NamedTuple):
    """A game that answers for itself, whatever other game is near its table."""

    game: ChartGame
    fields: Json  # The preflop explorer's request for it.


def game_title(game: ChartGame, drill: str = "") -> str:
    """A table of the player's own goes by the `drill`, since it has no name."""
    key = shipped_key(replace(game, styles=()))
    own = f"{drill}, your table of {game.players}" if drill else f"Your table of {game.players}"
    style = common_style(game)
    return (SHIPPED[key].title if key else own) + (f", v {OPPONENTS[style]}" if style else "")


def own_seats(game: ChartGame) -> list[str]:
    """Those that no ready-made opponent has."""
    return [name for seat, name in enumerate(game.seats) if seat not in dict(game.styles)]


def common_style(game: ChartGame) -> str:
    """The leak that all the player's opponents have, if they have one."""
    styles = {style for _, style in game.styles}
    return styles.pop() if len(styles) == len(own_seats(game)) == 1 else ""


@lru_cache(maxsize=8)
def charts_of(solution: ChartSolution) -> list[Chart]:
    """The decisions that come up, except those whose play is given."""
    game, answers = solution.game, solution.whole.answers
    locked, styled = {lock.line for lock in game.locks}, dict(game.styles)
    charts, spots = [], [game.start()]
    for spot in spots:
        answer = answers.get(spot.line)
        if spot.is_over or (answer.chance < RARE_CHART if answer else len(spot.moves) > 1):
            continue
        spots += [spot.after(move) for move in spot.moves]
        if answer and spot.seat not in styled and spot.sized_line not in locked:
            charts.append(Chart(spot, game.seats[spot.seat], _situation(spot), answer.chance))
    return charts


def seat_game(game: ChartGame, *, is_given: bool = False) -> TrainerHand:
    """Nobody has acted. A game that `is_given` answers for itself, whatever other game is near its table."""
    table = game.table
    stacks = tuple(max(chips, 1) for chips in _in_units(table.stacks))
    antes, dead = _in_units(table.antes), _in_units(table.dead)
    left = (stack - ante - paid for stack, ante, paid in zip(stacks, antes, dead, strict=True))
    blinds = tuple(map(min, _in_units(table.blinds), left))
    own = Table(stacks, BIG_BLIND, antes, blinds, dead, table.button, table.last_blind).from_button()
    setup = Setup(own, _payoff(game), tournament=bool(game.payoff.prizes.payouts), push_fold=False)
    return seated(Follower.start(setup, table_source(game) if is_given else None))


def hand_at(spot: ChartSpot, *, is_given: bool = False) -> TrainerHand:
    hand = seat_game(spot.game, is_given=is_given)
    for move in spot.history:
        is_raise = move.action in (RAISE, ALL_IN)
        hand = hand.after(hand.follower.point.wager(move.to * BIG_BLIND) if is_raise else Action(move.action))
    return hand


def _situation(spot: ChartSpot) -> str:
    return preflop_situation([move.action for move in spot.history], spot.state.faces_all_in)


def _payoff(game: ChartGame) -> Payoff:
    """In the trainer's units and its order of players."""
    prizes, bounties, rake = game.payoff.prizes, game.payoff.bounties, game.payoff.rake
    if bounties:
        first = game.table.button + 1
        heads = bounties.heads[first:] + bounties.heads[:first]
        bounties = replace(bounties, heads=heads if prizes.payouts else _in_units(heads))
    return Payoff(
        replace(prizes, field=_in_units(prizes.field)),
        bounties,
        rake and replace(rake, cap=rake.cap * BIG_BLIND),
    )


def _in_units(amounts: Sequence[float]) -> tuple[float, ...]:
    return tuple(round(amount * BIG_BLIND) for amount in amounts)
