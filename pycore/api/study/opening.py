"""A graded decision of the trainer or the replayer, as the fields of the study screen's link."""

import json
from typing import TypedDict

from pycore.api.preflop.fields import GameFields, read_asked
from pycore.api.preflop.form import table_fields
from pycore.api.request import Request
from pycore.api.solver.stake_form import as_typed
from pycore.cards.combos import CLASS_NAMES, COMBO_CLASS, COMBO_INDEX
from pycore.cards.deck import format_cards, parse_cards
from pycore.errors import InputError
from pycore.preflop.game import ChartGame
from pycore.strategy.follower import Follower
from pycore.strategy.tables import shipped_key
from pycore.study.placing import game_of, spot_in, words_after
from pycore.table.actions import SMALL_BLIND, STRADDLE
from pycore.table.streets import BOARD_SIZES, FLOP


class OpenFields(TypedDict, total=False):
    decision: str  # As JSON: a stored decision's spot, board, hand and game.


class OpenedLink(TypedDict):
    fields: dict[str, str]


def fields(request: Request[OpenFields]) -> OpenedLink:
    try:
        decision = json.loads(request.text("decision"))
        # The link leaves out the move that was made, which the spot's `any_size` would look for.
        follower = Follower.again(decision | {"spot": decision["spot"] | {"any_size": False}})
        first, second = parse_cards(decision["hand"])
        given = Request(decision.get("game") or {})
        link = {key: as_typed(given.get(key)) for key in GameFields.__annotations__ if given.has(key)}
    except (ValueError, TypeError, LookupError, AttributeError, RecursionError, InputError):
        raise InputError(
            "The hand in this link cannot be read. It may have been cut short.", "decision"
        ) from None
    link = link or _game_fields(game_of(follower))
    spot = spot_in(read_asked(Request(link)).free, follower)
    link |= {"line": ",".join(spot.line), "hand": CLASS_NAMES[COMBO_CLASS[COMBO_INDEX[first, second]]]}
    if follower.board:
        line, ahead = words_after(spot, follower, Request(decision["spot"]).text("ahead", ""))
        flop = format_cards(follower.board[: BOARD_SIZES[FLOP]])
        link |= {"flop": flop, "post": ",".join(line), "ahead": ",".join(ahead) * (ahead != line)}
    return {"fields": {key: text for key, text in link.items() if text}}


def _game_fields(game: ChartGame) -> dict[str, str]:
    if key := shipped_key(game):
        return {"game": key}
    posts, bounties = list(game.table.posts()), game.payoff.bounties
    small = sum(amount for kind, _, amount in posts if kind == SMALL_BLIND)
    found = table_fields(game) | {
        "stacks": ";".join(as_typed(round(stack, 2)) for stack in game.table.stacks),
        "sb": as_typed(round(small, 4)) * (small != 0.5),
        "straddle": as_typed([amount for kind, _, amount in posts if kind == STRADDLE]),
    }
    if bounties:
        heads = ";".join(map(as_typed, bounties.heads))
        found |= {"bounties": heads, "bounty_unit": "money", "progressive": "1" * (bounties.cash_share < 1)}
    return found
