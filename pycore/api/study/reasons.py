"""Why the solution plays one hand of the grid as it does."""

from collections.abc import Generator
from typing import TypedDict

import numpy as np

from pycore.api.preflop.fields import read_asked
from pycore.api.request import Request
from pycore.api.solver.node import read_only, shown_combos
from pycore.api.study.fields import read_hand
from pycore.api.study.postflop import PostflopFields
from pycore.cards.combos import CLASS_NAMES, COMBO_CLASS, COMBO_NAMES
from pycore.cards.deck import parse_cards
from pycore.errors import blame
from pycore.preflop.lines import follow
from pycore.reasons.evidence import evidence_at
from pycore.reasons.wording import why
from pycore.trainer.games import hand_at


class HandWhyFields(PostflopFields, total=False):
    hand: str  # A cell of the grid, such as "AKs".


class HandWhy(TypedDict):
    combo: str  # After the flop, the one that is explained: the most typical of its cell.
    why: str


def explain(request: Request[HandWhyFields]) -> Generator[float, None, HandWhy]:
    """Nothing is said of a hand that does not get here, or of play that the player has edited."""
    silence: HandWhy = {"combo": "", "why": ""}
    weights = np.where(CLASS_NAMES.index(request.choice("hand", CLASS_NAMES)) == COMBO_CLASS, 1.0, 0.0)
    if request.has("flop"):
        walk = (yield from read_hand(request)).here
        if not (walk.choice and walk.street) or walk.street.is_edited:
            return silence
        follower, view = walk.follower, walk.choice.view
        weights *= view.weights[view.node.player] * shown_combos(view, read_only(request))
        weights *= (view.strategy @ weights) @ view.strategy  # By how much a combo plays like its cell.
    else:
        asked = read_asked(request)
        with blame("line"):
            spot = follow(asked.free, request.text("line", ""))
        if spot.is_over or asked.locks or asked.styles:
            return silence
        follower = hand_at(spot, is_given=True).follower
        yield from follower.ranging()
        yield from follower.strategy()
    if not weights.any():
        return silence
    combo = COMBO_NAMES[int(np.argmax(weights))]
    evidence = evidence_at(follower, parse_cards(combo))
    if not evidence.evs:
        return silence
    return {"combo": combo * bool(follower.board), "why": why(evidence, None)}
