"""From a point in a game to its answers: grow the tree, solve a stage, and again."""

from collections.abc import Callable
from itertools import accumulate

from pycore.arrays import Floats
from pycore.preflop.effort import TARGET_GAIN, TARGET_POOL_GAIN, Effort
from pycore.preflop.finishing import part_of
from pycore.preflop.game import ChartGame, ChartSpot
from pycore.preflop.growth import Growth
from pycore.preflop.part import Part
from pycore.preflop.realization.model import Realization
from pycore.preflop.slips import Stray
from pycore.preflop.solver import Play, Stage
from pycore.preflop.tree import Tree
from pycore.preflop.values import Endings, Values
from pycore.steps import Steps

_MOST_MORE_ROUNDS = 2.5  # Times those of a large tree.
_OUTGROWN_CHANCE, _OUTGROWN_TIMES = 0.01, 30  # Of a line, and how many times its weight that is.
_PLANNED = 0.9  # Of the progress. The rest is for repeats.


def target_gain(game: ChartGame) -> float:
    """In big blinds a hand."""
    if not game.payoff.prizes.payouts:
        return TARGET_GAIN
    return min(TARGET_GAIN, TARGET_POOL_GAIN * game.payoff.pool(game.players) * game.unit)


def solve_from(
    spot: ChartSpot,
    ranges: Floats,
    realization: Realization,
    effort: Effort,
    stray: Stray | None = None,
    show: Callable[[Part], None] | None = None,
) -> Steps[tuple[Part, Stage]]:
    """The answers and the last stage. `ranges` is (seats, 169). `show` gets a sketch of each earlier one."""
    growth, endings = Growth(spot), Endings(spot.game)
    steps = effort.steps + effort.steps[-1:] * effort.repeats
    sizes = accumulate((step.most_moves for step in effort.steps), max)
    costs = [max(step.rounds, 1) * size for step, size in zip(effort.steps, sizes, strict=True)]
    shares = [_PLANNED * cost / sum(costs) for cost in costs] + [
        (1 - _PLANNED) / max(effort.repeats, 1)
    ] * effort.repeats
    play: Play | None = None
    stage: Stage | None
    for number, step in enumerate(steps):
        done = sum(shares[:number])
        growth.grow(step.least_weight, step.most_moves)
        yield done
        for _ in endings.update(growth.endings):
            yield done
        tree = Tree(growth.root)
        stage = Stage(
            Values(tree, endings, realization), ranges, effort.common * step.least_weight, play, stray
        )
        play = None  # Its arrays are freed before the stage allocates more.
        rounds = round(step.rounds * min(max(effort.small / tree.rows, 1), _MOST_MORE_ROUNDS))
        for played in stage.run(rounds, effort.regret):
            yield done + shares[number] * played / rounds
        play = stage.hand_over()
        if number + 1 >= len(effort.steps):
            yield done + shares[number]
            part = part_of(stage, effort.least_chance)
            is_close = part.gain.max() <= effort.aim * target_gain(spot.game)
            is_last = number + 1 == len(steps)
            if is_last or (is_close and part.left_out < effort.needed and not _is_outgrown(stage)):
                break
        if show:
            show(part_of(stage, effort.least_chance, is_sketch=True))
        stage = None
    assert stage
    return part, stage


def _is_outgrown(stage: Stage) -> bool:
    """Whether play has moved to a line that the tree took for rare, and so may have valued only roughly."""
    chances = stage.values.chances
    return bool(((chances > _OUTGROWN_CHANCE) & (chances > _OUTGROWN_TIMES * stage.tree.weights)).any())
