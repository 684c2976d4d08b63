"""How much work the 3-bet shove's solves get, at the usual number of rounds."""

import math

from pycore.preflop.effort import Effort, Step
from pycore.preflop.pushfold.solver import ROUNDS

# Of the whole game only the first decision is kept, and it hardly feels the rare lines.
OPENING = Effort(
    (Step(30, 1e-2, 600), Step(40, 3e-3, 1500), Step(60, 1e-3, 2500), Step(200, 1e-3)), 1, small=0
)
OPENING_SKETCH = OPENING._replace(steps=(Step(25, 1e-2, 300),))
# Against one given range, far larger steps than a whole game's are stable.
REPLIES = Effort(
    (Step(30, 1e-3, 400), Step(60, 3e-4, 1000), Step(400, 3e-4)), 0, small=0, common=0, regret=0.25
)
REPLIES_SKETCH = REPLIES._replace(steps=OPENING_SKETCH.steps)


def scaled(effort: Effort, rounds: int) -> Effort:
    steps = (step._replace(rounds=math.ceil(step.rounds * rounds / ROUNDS)) for step in effort.steps)
    return effort._replace(steps=tuple(steps))
