"""When one of the library's spots, with its frozen ranges, stands in for a real pot."""

from collections.abc import Sequence
from dataclasses import replace

from pycore import data
from pycore.cards.combos import COMBO_INDEX
from pycore.preflop.charts.games import GAMES
from pycore.strategy import constants as c
from pycore.strategy.point import DecisionPoint, HoleCards
from pycore.strategy.postflop.pots import FlopPot, library, library_pots
from pycore.strategy.preflop.seating import within
from pycore.table.actions import FOLDS

NEAR_POT = 1.3  # The factor that the pot, in big blinds, may be off.
ANTES, NO_ANTES = (0.5, 1.2), (0, 0.1)  # Big blinds in all, for a spot with antes and for one without.


def near_library(pot: FlopPot, start: DecisionPoint, held: Sequence[HoleCards | None]) -> FlopPot | None:
    """The spot with the real pot and stack, if it has this flop and its ranges have the `held` hands."""
    setup = start.setup
    is_usual = setup.is_regular and within(setup.small_blind, c.NEAR_SMALL_BLIND)
    if not is_usual or sum(move != FOLDS for _, move in start.before) != pot.raises + 1:
        return None
    near = near_spot(pot, setup.antes)
    if not (near and near.name):
        return None
    has_hands = all(near.ranges[at, COMBO_INDEX[own[0], own[1]]] for at, own in enumerate(held) if own)
    return near if has_hands and _may_hold(near.name, start) else None


def near_spot(pot: FlopPot, antes: float) -> FlopPot | None:
    """For a pot that nobody limped into or left. `antes` are everyone's, in big blinds."""
    if pot.stakes or pot.table_seats == 2:
        return None
    for name, frozen in library_pots().items():
        near = replace(frozen, pot=pot.pot, stack=pot.stack, table_seats=pot.table_seats)
        if (
            (frozen.seats, frozen.aggressor, frozen.raises) == (pot.seats, pot.aggressor, pot.raises)
            and within(antes, ANTES if GAMES[library.spot(name).depth].ante else NO_ANTES)
            and within(pot.pot / frozen.pot, (1 / NEAR_POT, NEAR_POT))
            and near.fits
        ):
            return near
    return None


def _may_hold(name: str, start: DecisionPoint) -> bool:
    try:
        return library.holds(name, start.board)
    except data.Unreachable:
        return True  # `solve_flop` then tells the player what could not be loaded.
