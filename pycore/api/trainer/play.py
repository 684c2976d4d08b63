"""The Train page. A request has the drill's fields, the hand's `seed` and the player's `choices` so far.

That fixes the whole hand, so the hands that are kept between requests only save time.
"""

import json
from collections.abc import Generator
from dataclasses import replace

from pycore.api.request import Flag, Request
from pycore.api.trainer.drills import read_drill
from pycore.api.trainer.fields import DrillFields, read_seed
from pycore.steps import Steps, relay
from pycore.strategy.cache import Solves
from pycore.trainer.difficulty import LEVELS
from pycore.trainer.drills import Again
from pycore.trainer.grids import WholeRange, range_grid
from pycore.trainer.hand import TrainerHand
from pycore.trainer.play import Play
from pycore.trainer.questions import HandView, Working, view_of, working_at

_MOST_CHOICES = 100
_STORED_FIELDS = ["stack", "seat", "situation", "spot", "street", "texture", "players", "stacks", "payouts"]
_STORED_FIELDS += ["preflop", "board", "line"]
_OF_ONE_DEAL = ("seed", "place", "dice", "once", "memory_mb")
_NO_CHART = "This table is solved on your device before its first hand."
_NO_CHART_FOR_A_LEAK = (
    "No chart has these opponents, so your device works out the best reply to them before the first hand."
)

# A decision, what each option leads to, and the next deals. Each holds on to its solves.
_hands = Solves[TrainerHand](in_use=10, most=10)


class PlayFields(DrillFields, total=False):
    choices: list[str]  # The ids of options and, after a fold, "watch" for each street that is watched.
    level: str
    dice: Flag
    once: Flag  # The hand stops after the player's first decision.


def play(request: Request[PlayFields]) -> Generator[Working, None, HandView]:
    why = _NO_CHART_FOR_A_LEAK if request.has("opponents") else _NO_CHART
    game = yield from relay(
        _read_play(request), lambda done: Working(progress=done, doing="Solving this table", why=why)
    )
    path, before = _read_path(request), None
    status = Working(progress=0, doing="Dealing")
    reached: list[TrainerHand] = []

    def working(done: float) -> Working:
        nonlocal status
        if before and reached:
            status = working_at(reached[-1], before)
            reached.clear()
        return {**status, "progress": done}

    if len(path) > 1:
        before = yield from relay(_hand(game, path[:-1]), working)
    hand = yield from relay(_hand(replace(game, reach=reached.append), path), working)
    return view_of(game, hand, before, _link(request, game))


def range(request: Request[PlayFields]) -> Steps[WholeRange]:
    """The whole range's strategy at the player's decision."""
    hand = yield from _hand((yield from _read_play(request)), _read_path(request))
    if hand.state.actor != hand.hero:
        return {"grid": None, "why": "The hand is over."}
    return (yield from range_grid(hand.follower, hand.cards[hand.hero]))


def _link(request: Request[PlayFields], game: Play) -> dict[str, str]:
    """The fields of a link to the drill. A hand that is dealt again has those of its first drill."""
    fields = game.drill.record.get("drill", {}) if isinstance(game.drill, Again) else request.fields
    link = {key: str(fields[key]) for key in _STORED_FIELDS if Request(fields).has(key)}
    if game.drill.given:
        link |= {
            key: text for key, text in fields.items() if isinstance(text, str) and key not in _OF_ONE_DEAL
        }
    return link | {"drill": game.drill.name, "level": "standard" if game.standard else "casual"}


def _read_play(request: Request[PlayFields]) -> Steps[Play]:
    standard = request.choice("level", LEVELS, "casual", label="Difficulty") == "standard"
    seed, dice, once = read_seed(request), request.flag("dice"), request.flag("once")
    return Play((yield from read_drill(request)), seed, standard, dice, once)


def _read_path(request: Request[PlayFields]) -> tuple[str, ...]:
    """The deal, as text, and then each choice."""
    deal = {key: value for key, value in request.fields.items() if key != "choices"}
    return (json.dumps(deal, sort_keys=True), *map(str, request.items("choices", [])[:_MOST_CHOICES]))


def _hand(game: Play, path: tuple[str, ...]) -> Steps[TrainerHand]:
    hand = _hands.get(path)
    if hand is None and len(path) == 1:
        hand = yield from game.deal()
    elif hand is None:
        hand = yield from game.choose((yield from _hand(game, path[:-1])), path[-1])
    return _hands.put(path, hand, size=0)
