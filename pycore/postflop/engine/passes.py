"""Kernels that pass once over the flop's decisions, for one player.

The arrays have a row for each node and a column for each combo. An action's frequency, regret and sum are in
the row of the node that it leads to. `decisions` lists parents before their children.
"""

from pycore.arrays import F64x2, I32x2
from pycore.kernels import kernel
from pycore.postflop.solver.decisions import STRAY_REACH, TREMBLE

NODE, ACTOR, FIRST_CHILD, END_CHILD = range(4)  # Columns of `decisions`.
_LEAST_AMOUNT = 1e-100  # Makes play even where no amount is positive.


@kernel
def descend(decisions: I32x2, player: int, strategy: F64x2, reach: F64x2) -> None:
    """Fill `reach` from its first row."""
    for index in range(len(decisions)):
        node = decisions[index]
        arriving = reach[node[NODE]]
        for child in range(node[FIRST_CHILD], node[END_CHILD]):
            shares, leaving, own = strategy[child], reach[child], node[ACTOR] == player
            for combo in range(len(arriving)):
                leaving[combo] = arriving[combo] * (shares[combo] if own else 1.0)


@kernel
def ascend(decisions: I32x2, player: int, strategy: F64x2, values: F64x2) -> None:
    """Fill the decisions' `values` from those of the endings."""
    for index in range(len(decisions) - 1, -1, -1):
        node = decisions[index]
        total = values[node[NODE]]
        for combo in range(len(total)):
            total[combo] = 0
        for child in range(node[FIRST_CHILD], node[END_CHILD]):
            shares, after, own = strategy[child], values[child], node[ACTOR] == player
            for combo in range(len(total)):
                total[combo] += after[combo] * (shares[combo] if own else 1.0)


@kernel
def add_regrets(
    own: I32x2, values: F64x2, regrets: F64x2, expected: F64x2, positive: float, negative: float
) -> None:
    """`own` holds the player's decisions. The last two are what is kept of the regrets so far.

    `expected` gets the regrets as they will be if the next iteration's gains are the same.
    """
    for index in range(len(own)):
        before = values[own[index, NODE]]
        for child in range(own[index, FIRST_CHILD], own[index, END_CHILD]):
            after, regret, following = values[child], regrets[child], expected[child]
            for combo in range(len(regret)):
                gain = after[combo] - before[combo]
                regret[combo] = regret[combo] * (positive if regret[combo] > 0 else negative) + gain
                following[combo] = regret[combo] + gain


@kernel
def share_out(own: I32x2, amounts: F64x2, strategy: F64x2, scratch: F64x2) -> None:
    """Play in proportion to the positive `amounts`. No frequency is 0, so every line has ranges."""
    total = scratch[0]
    for index in range(len(own)):
        for combo in range(len(total)):
            total[combo] = 0
        for child in range(own[index, FIRST_CHILD], own[index, END_CHILD]):
            amount = amounts[child]
            for combo in range(len(total)):
                total[combo] += max(amount[combo], _LEAST_AMOUNT)
        for child in range(own[index, FIRST_CHILD], own[index, END_CHILD]):
            amount, shares = amounts[child], strategy[child]
            for combo in range(len(total)):
                shares[combo] = max(max(amount[combo], _LEAST_AMOUNT) / total[combo], TREMBLE)


@kernel
def add_to_average(own: I32x2, strategy: F64x2, reach: F64x2, sums: F64x2, keep: float) -> None:
    for index in range(len(own)):
        arriving = reach[own[index, NODE]]
        for child in range(own[index, FIRST_CHILD], own[index, END_CHILD]):
            shares, total = strategy[child], sums[child]
            for combo in range(len(total)):
                total[combo] = total[combo] * keep + shares[combo] * (arriving[combo] + STRAY_REACH)
