"""How much work a solve gets."""

from typing import NamedTuple

TARGET_GAIN = 0.005  # Big blinds a hand, for every seat,
TARGET_POOL_GAIN = 4e-5  # and at most this share of a prize pool.


class Step(NamedTuple):
    """The tree grows, and then a stage is solved."""

    rounds: int
    least_weight: float  # Of the decisions that are opened,
    most_moves: int = 0  # while the tree has fewer moves than this.


class Effort(NamedTuple):
    steps: tuple[Step, ...]
    least_chance: float  # Of the decisions that are kept, from where the solve starts.
    small: int  # A tree with fewer moves gets more rounds, in proportion.
    repeats: int = 0  # Of the last stage, at most,
    aim: float = 1  # while a seat gains more than this share of the target,
    needed: float = 1  # or a decision of this chance is too unsettled to keep.
    common: float = 0.05  # Of a step's least weight: from there a decision learns in every round.
    regret: float | None = None  # That a stage starts with, in pots. By default it suits the depth.


_EARLY = Step(30, 1e-2, 1000), Step(40, 2e-3, 3500), Step(60, 3e-4, 6000)
# A table on the reader's device.
LIVE = Effort((*_EARLY, Step(80, 2e-4, 7500), Step(330, 2e-4)), 2e-4, small=3500, repeats=2)
# Every decision that the command line lists.
THOROUGH = Effort((*_EARLY, Step(80, 1e-4, 12_000), Step(400, 1e-4)), 1e-4, small=4000, repeats=3, needed=0.1)
# The charts that ship with the site.
STORED = THOROUGH._replace(steps=(*THOROUGH.steps[:-1], Step(520, 1e-4)), small=3000, aim=0.8, needed=0.01)
# From a decision that its game's solve did not keep.
SUBGAME = Effort(
    (Step(30, 3e-2, 600), Step(40, 1e-2, 900), Step(60, 1e-2, 900), Step(250, 1e-2)), 2e-2, small=200
)
