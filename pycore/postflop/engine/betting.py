"""The turn and river betting that the network learns, and that the engine is measured with.

The library's own has hardly a raise, so there a strong hand gains too little by checking.
"""

import math
from dataclasses import replace

from pycore.postflop.library.betting import RAISE
from pycore.postflop.sizes import Size
from pycore.postflop.tree import Menu
from pycore.table.streets import RIVER, TURN


def with_later_raises(library_menu: Menu) -> Menu:
    """The same flop and the same later bets, each of which can be raised once."""
    raises = {(street, player): (Size(RAISE, "%"),) for street in (TURN, RIVER) for player in (0, 1)}
    return replace(library_menu, raises=raises, max_raises=1, largest_raise=math.inf)
