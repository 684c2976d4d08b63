"""Reads "these hands do this", and writes it as a lock of the form."""

from collections.abc import Sequence
from typing import TypedDict

import numpy as np

from pycore.api.request import Flag, Number, Request
from pycore.api.solver.form import SpotForm, read_locks, write_locks
from pycore.api.solver.line import TreeOption, options
from pycore.arrays import Bools, Floats
from pycore.cards.deck import format_cards
from pycore.cards.made_hands import holdings
from pycore.cards.range_text import format_range
from pycore.cards.ranges import parse_range
from pycore.errors import InputError, blame
from pycore.postflop.lines import FollowedLine
from pycore.postflop.locks import locked_strategy, locks_at
from pycore.postflop.ranges import HOLDINGS
from pycore.postflop.views import View

_SLACK = 1.5  # Points by which typed percentages may miss 100, as three times 33 does.


class PlayRule(TypedDict, total=False):
    hands: str
    having: str  # A key of HOLDINGS.
    mix: dict[str, Number]  # A percentage for each action's word.
    hold: Flag  # Whether the other hands keep playing as they do now.


class LockRule(SpotForm, PlayRule, total=False):
    pass


def with_lock(request: Request[LockRule], line: FollowedLine, view: View) -> str:
    """The form's `locks`, with one more at the line's end."""
    ranges = locked_ranges(request, view, options(line.spot, line.end.node))
    new = {"board": format_cards(line.spot.board), "line": " ".join(line.words), "strategy": ranges}
    earlier = zip(read_locks(request), locks_at(line.spot, line.end), strict=True)
    return write_locks([*(lock for lock, is_here in earlier if not is_here), new])


def locked_ranges(request: Request[PlayRule], view: View, offered: Sequence[TreeOption]) -> dict[str, str]:
    """The hands that take each of the tree's actions. The rule's mix goes by the words of those `offered`."""
    if view.node.kind != "decision":
        raise InputError("Nobody is to act here, so there is nothing to lock.", "mix")
    hold, mix = request.flag("hold", True), _mix(request, offered)
    strategy = locked_strategy(view, _chosen(request, view), mix, hold)
    return {str(action): format_range(strategy[index], 3) for index, action in enumerate(view.node.actions)}


def _chosen(request: Request[PlayRule], view: View) -> Bools:
    chosen = view.hands[view.node.player].copy()
    with blame("hands", "Hands"):
        if request.has("hands"):
            chosen &= parse_range(request.text("hands"), view.board) > 0
        if request.has("having"):
            chosen &= holdings(view.board)[request.choice("having", HOLDINGS)]
        if not chosen.any():
            raise InputError("the player has none of these here.")
    return chosen


def _mix(request: Request[PlayRule], offered: Sequence[TreeOption]) -> Floats:
    typed = Request(request.get("mix"))
    shares = np.array(
        [typed.number(option["word"], 0, label=option["label"], most=100) for option in offered]
    )
    if abs(shares.sum() - 100) > _SLACK:
        raise InputError(f"The frequencies add up to {shares.sum():g}%, not 100%.", "mix")
    return shares / shares.sum()
