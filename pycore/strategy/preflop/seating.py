"""The games that can stand for a real table: a shipped one, the table rounded, and the table as it is."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from pycore.grading.constants import ROUNDING
from pycore.payoffs.payoff import Payoff
from pycore.payoffs.rake import Rake
from pycore.preflop.charts.games import SHIPPED
from pycore.preflop.game import ChartGame
from pycore.strategy import constants as c
from pycore.strategy.point import DecisionPoint
from pycore.strategy.setup import Setup
from pycore.table.actions import FOLDS, Action
from pycore.table.streets import PREFLOP
from pycore.table.table import Table

_FEWEST_SEATS = 3  # With two, the small blind would have the button.


class Seating(NamedTuple):
    game: ChartGame
    # Each player's seat. A player without one has folded first in, and a seat without a player does.
    seats: Mapping[int, int]


def seated_at(game: ChartGame, setup: Setup) -> Seating:
    """Each player takes the seat that has as many players left to act."""
    return Seating(game, dict(zip(reversed(setup.order), reversed(range(game.players)), strict=False)))


def folded_first(point: DecisionPoint) -> list[int]:
    """The players who folded before anyone entered the pot."""
    players = []
    for before, move in point.before:
        if move != FOLDS:
            break
        players.append(before.player)
    return players


def own_table(setup: Setup, gone: Sequence[int] = ()) -> Seating:
    """In big blinds, and without those players of `gone` that can be spared, which makes it far quicker to
    solve. Their antes stay in the pot, and their stacks in the tournament."""
    table, unit, payoff = setup.table, setup.big_blind, setup.payoff
    kept = {table.button, table.last_blind, *setup.order[-_FEWEST_SEATS:]}
    kept |= {player for player in setup.order if table.blinds[player] or table.dead[player]}
    spared = [] if payoff.bounties else [player for player in gone if player not in kept]
    players = [player for player in setup.order if player not in spared]
    seats = {player: seat for seat, player in enumerate(players)}
    left = sum(table.antes[player] for player in spared)

    def posts(chips: Sequence[float], last: float = 0) -> tuple[float, ...]:
        return tuple((chips[player] + last * (player == players[-1])) / unit for player in players)

    own = Table(
        posts(table.stacks, left),
        1.0,
        posts(table.antes),
        posts(table.blinds),
        posts(table.dead, left),
        seats[table.button],
        seats[table.last_blind % len(table.stacks)],
        table.rules,
    )
    if setup.plays_for_chips:
        return Seating(ChartGame(own, Payoff(rake=_rake(setup))), seats)
    payoff = setup.prizes_in_blinds(players)
    field = (
        *payoff.prizes.field,
        *((table.stacks[player] - table.antes[player]) / unit for player in spared),
    )
    return Seating(ChartGame(own, replace(payoff, prizes=replace(payoff.prizes, field=field))), seats)


def rounded(own: Seating, gone: Sequence[int]) -> Seating:
    """A table that plays for chips, made like its neighbours so that their hands share one solve."""
    table = own.game.table
    out = {own.seats[player] for player in gone if player in own.seats}
    most = sorted(stack for seat, stack in enumerate(table.stacks) if seat not in out)[-2]
    stacks = [most if seat in out else min(stack, most) for seat, stack in enumerate(table.stacks)]
    if own.game.payoff.prizes.payouts or min(stacks) < c.ROUNDED_FROM:
        return own
    antes, blinds, dead = (tuple(map(two_digits, chips)) for chips in table[2:5])
    table = table._replace(stacks=tuple(map(_rung, stacks)), antes=antes, blinds=blinds, dead=dead)
    is_whole = all(chips > blind for chips, blind in zip(table.playable(), blinds, strict=True))
    return own._replace(game=replace(own.game, table=table)) if is_whole else own


def two_digits(amount: float) -> float:
    return float(f"{amount:.2g}")


def _rung(stack: float) -> float:
    """
    >>> [_rung(stack) for stack in (9.7, 19, 96, 104, 163)]
    [10.0, 20.0, 100.0, 100.0, 160.0]
    """
    return two_digits(10 ** (round(c.STACK_RUNGS * math.log10(stack)) / c.STACK_RUNGS))


def effective_stack(point: DecisionPoint) -> float:
    """In big blinds before posting: against the last raiser, or else the deepest opponent."""
    stacks = point.setup.table.stacks
    raisers = point.bettors(PREFLOP)
    faced = stacks[raisers[-1]] if raisers else max([stacks[rival] for rival in point.rivals])
    return min(stacks[point.player], faced) / point.setup.big_blind


def nearest_shipped(point: DecisionPoint) -> Seating | None:
    """The shipped game of the nearest depth with these blinds, antes and rake, and seats for all who play."""
    setup, table = point.setup, point.setup.table
    if not (setup.plays_for_chips and setup.is_regular and within(setup.small_blind, c.NEAR_SMALL_BLIND)):
        return None
    seats, depth = len(table.stacks), effective_stack(point)
    games = _alike(seats, seats - len(folded_first(point)), round(setup.antes, 2), _rake(setup))
    nearest = min(games, key=lambda own: abs(math.log(own / depth)), default=None)
    return None if nearest is None else seated_at(games[nearest], setup)


def has_near_stacks(point: DecisionPoint, move: Action | None, depth: float) -> bool:
    """Against everyone who is still in the hand. The effective stack counts most."""
    stacks, unit, effective = point.setup.table.stacks, point.setup.big_blind, effective_stack(point)
    is_small = max(point.state.price, move.to if move else 0) <= c.EARLY_SHARE * effective * unit
    early = next(factor for least, factor in c.NEAR_STACKS_EARLY.items() if depth >= least)
    if not has_depth(point, depth, early if is_early(point) and is_small else c.NEAR_STACKS):
        return False
    entered = {before.player for before, _ in point.before}
    least, most = (depth * times for times in c.NEAR_OTHERS)
    return all(
        within(
            min(stacks[point.player] / unit, stacks[rival] / unit, c.DEEPEST),
            (least if rival in entered else min(least, c.SHORTEST_BEHIND), most),
        )
        for rival in point.rivals
    )


def has_depth(point: DecisionPoint, depth: float, factor: float) -> bool:
    return within(min(effective_stack(point), c.DEEPEST) / depth, (1 / factor, factor))


def is_early(point: DecisionPoint) -> bool:
    """Whether the betting is short of a 3-bet or an all-in."""
    return len(point.bettors(PREFLOP)) < 2 and not point.faces_all_in


def within(value: float, bounds: tuple[float, float]) -> bool:
    return bounds[0] - ROUNDING <= value <= bounds[1] + ROUNDING


def _rake(setup: Setup) -> Rake | None:
    rake = setup.payoff.rake
    return rake and Rake(rake.share, round(rake.cap / setup.big_blind, 2))


@lru_cache(maxsize=4096)
def _alike(seats: int, playing: int, antes: float, rake: Rake | None) -> dict[float, ChartGame]:
    """By depth, the game that is most like this table, of those that are like enough."""

    def is_alike(game: ChartGame) -> bool:
        own = sum(game.table.antes) + sum(game.table.dead)
        return (
            not game.payoff.prizes.payouts
            and (game.players == 2) == (seats == 2)
            and game.players >= playing
            and abs(antes - own) <= c.NEAR_ANTES[bool(own)] + ROUNDING
            and _rake_gap(rake, game.payoff.rake) <= c.NEAR_RAKE + ROUNDING
        )

    def distance(game: ChartGame) -> tuple[float, ...]:
        return _rake_gap(rake, game.payoff.rake), abs(game.players - seats)

    games = sorted(filter(is_alike, (shipped.game for shipped in SHIPPED.values())), key=distance)
    return {game.stack: game for game in reversed(games)}


def _rake_gap(one: Rake | None, other: Rake | None) -> float:
    """As a share of the pot."""

    def share(rake: Rake | None, pot: float) -> float:
        return min(rake.share, rake.cap / pot) if rake else 0

    return max(abs(share(one, pot) - share(other, pot)) for pot in c.RAKED_POTS)
