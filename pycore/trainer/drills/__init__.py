"""The drills. Each sets up a hand, without cards, at the player's first decision."""

from pycore.trainer.drills.drill import Drill
from pycore.trainer.drills.one_decision import Again, AtLine
from pycore.trainer.drills.postflop import Postflop, Solved
from pycore.trainer.drills.preflop import FullHands, Preflop, PushFold

__all__ = ["Again", "AtLine", "Drill", "FullHands", "Postflop", "Preflop", "PushFold", "Solved"]
