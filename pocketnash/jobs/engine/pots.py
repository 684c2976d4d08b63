"""The pots that the engine learns from and is measured on: a few of each kind from every shipped game.

They are frozen in data/, so that solving the charts again changes no turn solve.
`python -m pocketnash.jobs.engine.pots` freezes them afresh.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from pocketnash.jobs.manifest import recorded, store
from pocketnash.paths import DATA
from pycore import data
from pycore.arrays import Floats
from pycore.cards.combos import COMBO_CLASS
from pycore.cards.deck import Card
from pycore.payoffs.payoff import CHIPS
from pycore.postflop.engine.betting import with_later_raises
from pycore.postflop.engine.kinds import kind_of
from pycore.postflop.library.betting import flop_menu
from pycore.postflop.spot import Spot
from pycore.postflop.stakes import Stakes
from pycore.preflop.charts.endings import ending_chance, heads_up_flops
from pycore.preflop.charts.games import SHIPPED
from pycore.preflop.charts.shipped import load_solution, solution_file
from pycore.table.actions import Line

POTS_FILE = "engine/training/pots.npz"
COMMAND = "python -m pocketnash.jobs.engine.pots"
MOST_OF_A_KIND = (1, 5, 4, 2)  # From one game, by the number of raises. They are drawn by their chances.
_LEAST_CHANCE = 1e-4  # The ranges of a rarer pot rest on little.


@dataclass(frozen=True)
class Pot:
    game: str  # A key of SHIPPED.
    line: str
    raises: int  # Before the flop, and 3 for any more.
    aggressor: int  # In a limped pot, the player in position.
    pot: float
    stack: float
    chance: float  # That a deal of this game gets here.
    percents: Floats  # (2, 169) Whole numbers. Each range's heaviest class is 100.
    stacks: Floats  # (9,) Behind, as `Stakes` orders them, then zeros.

    @property
    def stakes(self) -> Stakes | None:
        """The game's own."""
        game = SHIPPED[self.game].game
        stacks = tuple(self.stacks[: len(game.seats)].tolist())
        return None if game.payoff == CHIPS else Stakes(game.payoff, self.pot, stacks)

    def on(self, flop: tuple[Card, ...], stakes: Stakes | None, played: Line = ()) -> Spot:
        menu = with_later_raises(flop_menu(self.pot, self.stack, self.aggressor, played))
        return Spot(flop, self.percents[:, COMBO_CLASS] / 100, menu, stakes=stakes)

    def kind(self, spot: Spot) -> str:
        """A key of KINDS, for this pot `on` a flop."""
        return kind_of(spot, self.raises, len(SHIPPED[self.game].game.seats))


def chart_pots(key: str) -> Iterator[Pot]:
    solution = load_solution(key)
    for end in heads_up_flops(solution):
        if (chance := ending_chance(solution, end)) < _LEAST_CHANCE:
            return
        live = solution.ranges(end)[list(end.live)]
        seats = [*end.live, *(seat for seat in range(len(end.bets)) if seat not in end.live)]
        stacks = np.zeros(9)
        stacks[: len(seats)] = [round(end.state.stacks[seat] - end.bets[seat], 4) for seat in seats]
        yield Pot(
            key,
            " ".join(end.line),
            min(len(end.raises), 3),
            end.live.index(end.raises[-1].seat) if end.raises else 1,
            round(end.pot, 4),
            round(end.behind, 4),
            chance,
            np.round(100 * live / live.max(axis=1, keepdims=True)),
            stacks,
        )


def freeze(root: Path = DATA) -> int:
    rng, pots = np.random.default_rng(0), []
    for key in SHIPPED:
        every = list(chart_pots(key))
        for raises, most in enumerate(MOST_OF_A_KIND):
            kind = [pot for pot in every if pot.raises == raises]
            pots += sorted(kind, key=lambda pot: rng.exponential() / pot.chance)[:most]
    columns = {name: np.array([getattr(pot, name) for pot in pots]) for name in Pot.__dataclass_fields__}
    columns["percents"] = columns["percents"].astype(np.uint8)
    charts = {name: (recorded(name) or {}).get("sha256") for name in map(solution_file, SHIPPED)}
    store(POTS_FILE, data.pack(columns), COMMAND, {"charts": charts}, root)
    return len(pots)


def read_pots(root: Path = DATA) -> list[Pot]:
    columns = data.unpack((root / POTS_FILE).read_bytes())
    percents, stacks = columns.pop("percents").astype(np.float64), columns.pop("stacks")
    return [
        Pot(
            **{name: column[row].item() for name, column in columns.items()}, percents=own, stacks=stacks[row]
        )
        for row, own in enumerate(percents)
    ]


if __name__ == "__main__":
    print(f"Pots frozen: {freeze()}.")
