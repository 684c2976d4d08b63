"""Which situations a player can meet after the flop."""

from pycore.grading import topics

# Nobody has bet, and the player was not the last to bet before: out of position, and in position.
UNOPENED = (topics.LEAD, topics.CHECKED_TO)


def situations_met(aggressor: int | None, street: int, player: int) -> set[str]:
    """`street` is 1 for the flop, and player 0 is out of position. A limped pot has no `aggressor`."""
    if street > 1:
        return {UNOPENED[player], topics.BARREL, topics.FACING_BET, topics.FACING_RAISE}
    if aggressor is None:
        return {UNOPENED[player], topics.FACING_BET, topics.FACING_RAISE}
    if player == aggressor:
        return {topics.C_BET, topics.FACING_BET, topics.FACING_RAISE}
    return {UNOPENED[player], topics.FACING_C_BET, topics.FACING_RAISE}
