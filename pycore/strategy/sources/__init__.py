"""Where a strategy comes from. The first source that applies to a decision answers, or says why it cannot.

1. A given solution, if the hand is played from one: the solver page's, a calculator's or the explorer's.
2. Push/fold, solved for the real stacks and payoff, where a tournament stack is short and is played that way.
3. For all else before the flop, a shipped game that is near enough, or the table's own solve.
4. After it, the library or the engine on the flop, and live solves on the turn and the river, from the
   moment that two players are left. Among more, only a call that ends the betting has an answer.

The rules of thumb come after them all. They know one hand and no range, so `advice` asks them itself.
"""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from pycore.preflop.game import ChartGame
from pycore.preflop.pushfold.solution import PushFoldSolution
from pycore.steps import Steps
from pycore.strategy.point import DecisionPoint, Foresight
from pycore.strategy.sources import bounds, preflop, push_fold
from pycore.strategy.strategy import Missing, Strategy, Uncovered


class StrategySource(NamedTuple):
    applies: Callable[[DecisionPoint, Foresight], bool]
    strategy: Callable[[DecisionPoint, Foresight], Steps[Strategy]]  # It raises Uncovered if it has none.
    is_slow: Callable[[DecisionPoint, Foresight], bool] = lambda *_: True  # It may have to solve.


def push_fold_source(given: PushFoldSolution | None = None) -> StrategySource:
    return StrategySource(push_fold.applies, lambda point, _: push_fold.strategy(point, given))


def table_source(given: ChartGame | None = None) -> StrategySource:
    return StrategySource(
        lambda point, _: not point.board,
        partial(preflop.strategy, given=given),
        partial(preflop.is_slow, given=given),
    )


def _after_the_flop(point: DecisionPoint, foresight: Foresight) -> Steps[Strategy]:
    # Most imported hands end before the flop, and the postflop solver takes a while to import.
    from pycore.strategy.sources import postflop

    return postflop.strategy(point, foresight)


USUAL_SOURCES = (
    push_fold_source(),
    table_source(),
    StrategySource(lambda point, _: bool(point.board), _after_the_flop),
)


def first_source(
    sources: Sequence[StrategySource], point: DecisionPoint, foresight: Foresight
) -> StrategySource:
    return next(source for source in sources if source.applies(point, foresight))


def strategy_at(
    sources: Sequence[StrategySource], point: DecisionPoint, foresight: Foresight
) -> Steps[Strategy | Uncovered]:
    if point.setup.missing:
        return Missing(point.setup.missing)
    try:
        return (yield from first_source(sources, point, foresight).strategy(point, foresight))
    except Uncovered as uncovered:
        # A rule of thumb plays for chips, which under payouts can be the reverse of right.
        payoff = "" if isinstance(uncovered, Missing) else bounds.payoff(point.setup)
        return Missing(payoff) if payoff else uncovered.with_traceback(None)
