"""One moment of a hand after the flop, in any game. Amounts are in big blinds."""

from collections.abc import Generator
from dataclasses import replace
from math import prod
from typing import NotRequired, TypedDict, final

from pycore import data
from pycore.api.preflop.form import solver_fields
from pycore.api.preflop.turns import PreflopTurn
from pycore.api.request import Request
from pycore.api.solver.form import KINDS, Form, form_of, read_locks, size_key, write_locks
from pycore.api.solver.line import TreeOption, options
from pycore.api.solver.locks import PlayRule, locked_ranges
from pycore.api.solver.node import TreeNode, describe, read_only
from pycore.api.solver.stake_form import as_typed
from pycore.api.study.blockers import Blocking, blocking
from pycore.api.study.fields import Studied, StudiedFields, read_hand
from pycore.cards.deck import CARD_NAMES, format_cards
from pycore.cards.range_text import format_range
from pycore.cards.texture import texture
from pycore.errors import InputError
from pycore.grading.constants import SOURCES
from pycore.postflop.lines import follow_line
from pycore.postflop.locks import locks_at
from pycore.postflop.tree import PLAYER_NAMES
from pycore.postflop.views import RARE_LINE, View
from pycore.preflop.charts.games import GAMES
from pycore.strategy.postflop.pots import library, library_name
from pycore.strategy.postflop.prize_rate import shown_scales
from pycore.study import blockers, own_hands
from pycore.study.edits import offered_sizes
from pycore.study.walk import Choice, Street, Taken, Walk, size_of, word_of
from pycore.table.actions import ALL_IN, RAISE
from pycore.table.streets import BOARD_SIZES, FLOP, STREET_NAMES
from pycore.text.formats import short

_PLAIN = ("unpaired", "disconnected")  # Of a texture's words, these go without saying.


class PostflopFields(StudiedFields, total=False):
    only: str  # A key of HOLDINGS. It narrows the grid to the hands that have it.


class PostflopLockFields(StudiedFields, PlayRule, total=False):
    pass


@final
class DealtCard(TypedDict):
    line: list[str]  # To the moment before it.
    card: str
    pot: float


class SizeBox(TypedDict):
    key: str
    label: str
    usual: str


class PostflopSource(TypedDict):
    kind: str  # A key of SOURCES.
    label: str
    note: str
    edited: bool  # Whether the player's sizes or locks reach this street.
    unreachable: str  # The library's spot, if its solved flops could not be fetched.


class SolvedMoment(TypedDict):
    node: TreeNode
    source: PostflopSource
    warning: str
    sizes: list[SizeBox]  # Of this street.
    limits: list[float]  # The smallest and the largest bet or raise, if there is a choice.
    blockers: list[Blocking]
    own: dict[str, str]  # The filters of the hand list for this decision.
    solver: Form  # The solver page's, for this street.


class Postflop(TypedDict):
    flop: str
    pot: float  # On the flop.
    texture: str
    street: str
    line: list[str]  # As far as it could be played.
    portable: list[str]  # The same with sizes as shares of the pot.
    turns: list[PreflopTurn | DealtCard]
    stopped: str
    unsolved: str  # Why nothing is solved here,
    solved: NotRequired[SolvedMoment]  # or else what is.


class PostflopLocks(TypedDict):
    locks: str


def show(request: Request[PostflopFields]) -> Generator[float, None, Postflop]:
    only, hand = read_only(request), (yield from read_hand(request))
    walk, flop = hand.here, hand.flop.follower.board
    answer: Postflop = {
        "flop": format_cards(flop),
        "pot": round(hand.end.pot, 4),
        "texture": ", ".join(word for word in texture(walk.follower.board).words[1:] if word not in _PLAIN),
        "street": STREET_NAMES[walk.follower.state.street],
        "line": list(walk.words),
        "portable": list(walk.portable),
        "turns": _turns(hand),
        "stopped": walk.stopped,
        "unsolved": walk.unsolved,
    }
    if (view := walk.view) and (latest := walk.latest) and walk.street:
        answer["solved"] = _moment(hand, view, latest, walk.street, only)
    return answer


def lock(request: Request[PostflopLockFields]) -> Generator[float, None, PostflopLocks]:
    """The link's `locks`, with this decision's in place of any that it had."""
    walk = (yield from read_hand(request)).here
    if not walk.choice:
        raise InputError("Nobody is to act here, so there is nothing to lock.", "mix")
    place = {"board": format_cards(walk.follower.board), "line": " ".join(walk.words)}
    ranges = locked_ranges(request, walk.choice.view, offered(walk.choice))
    others = [old for old in read_locks(request) if Request(old).get("line") != place["line"]]
    return {"locks": write_locks([*others, place | {"path": " ".join(walk.path), "strategy": ranges}])}


def offered(choice: Choice) -> list[TreeOption]:
    """The tree's actions, with the chips that they take at the real table."""
    point, view, found = choice.point, choice.view, list[TreeOption]()
    for option, move in zip(options(view.solution.spot, view.node), choice.moves, strict=True):
        if move.to:
            word = word_of(point, move)
            kind, _, amount = word.partition(":")
            label = f"{kind.capitalize()}{' to' * (kind == RAISE)} {short(float(amount))}"
            colour = "all-in" if kind == ALL_IN else option["kind"]
            option = TreeOption(word=word, label=label, kind=colour, size=size_of(point, move))
        found.append(option)
    return found


def seats_of(hand: Studied) -> list[str]:
    return [hand.end.game.seats[seat] for seat in hand.end.live]


def _turns(hand: Studied) -> list[PreflopTurn | DealtCard]:
    walk, turns, seats = hand.here, list[PreflopTurn | DealtCard](), seats_of(hand)

    def turn(choice: Choice, chosen: str | None) -> PreflopTurn:
        point, view = choice.point, choice.view
        return {
            "seat": seats[view.node.player],
            "stack": round(point.state.behind[point.player] / point.setup.big_blind, 3),
            "line": list(choice.words),
            "chosen": chosen,
            "locked": any(locks_at(view.solution.spot, view.position)),
            "options": [
                {"word": o["word"], "kind": o["kind"], "name": o["label"], "percent": round(100 * share, 4)}
                for o, share in zip(offered(choice), view.frequencies.tolist(), strict=True)
            ],
        }

    pot = 0.0
    for index, step in enumerate(walk.steps):
        if isinstance(step, Taken):
            point = step.choice.point
            pot = point.state.after(step.choice.moves[step.which]).pot / point.setup.big_blind
            turns.append(turn(step.choice, step.word))
        else:
            turns.append({"line": list(walk.words[:index]), "card": CARD_NAMES[step], "pot": pot})
    if walk.awaits_card:
        turns.append({"line": list(walk.words), "card": "", "pot": pot})
    return turns + ([turn(walk.choice, None)] if walk.choice else [])


def _moment(hand: Studied, view: View, latest: Choice, street: Street, only: str) -> SolvedMoment:
    walk, choice, seats = hand.here, hand.here.choice, seats_of(hand)
    point = latest.point
    limits = [to / point.setup.big_blind for to in (point.limits[0], point.most)] if point.limits else []
    return {
        "node": _node(walk, view, latest, seats, only),
        "source": {
            "kind": latest.source,
            "label": SOURCES[latest.source],
            "note": latest.note,
            "edited": street.is_edited,
            "unreachable": _unreachable(hand),
        },
        "warning": latest.doubt,
        "sizes": _size_boxes(street, seats),
        "limits": limits if choice and limits and limits[0] < limits[1] else [],
        "blockers": _blockers(choice, seats) if choice and view.weights.any() else [],
        "own": {
            "spot": own_hands.last_spot_name(hand.end, hand.end.live[view.node.player]),
            "line": own_hands.line_code(point),
        }
        if choice
        else {},
        "solver": _solver_fields(hand, street),
    }


def _node(walk: Walk, view: View, latest: Choice, seats: list[str], only: str) -> TreeNode:
    state, unit = walk.follower.state, walk.follower.setup.big_blind
    path = " ".join(str(node.actions[index]) for node, _, index in view.position.taken)
    line = follow_line(view.solution.spot, path)
    node = describe(line, view, seats, only, shown_scales(latest.point, latest.view))
    chance = prod(float(s.choice.view.frequencies[s.which]) for s in walk.steps if isinstance(s, Taken))
    players = walk.street.first.state.live if walk.street else ()
    node["line"], node["trail"], node["chance"], node["rare"] = (
        " ".join(walk.words),
        [],
        chance,
        chance < RARE_LINE,
    )
    node["pot"], node["behind"] = state.pot / unit, [state.behind[player] / unit for player in players]
    if choice := walk.choice:
        node["to_call"] = choice.point.to_call / unit
        shares = zip(offered(choice), view.frequencies.tolist(), strict=True)
        node["actions"] = [{**option, "freq": share} for option, share in shares]
    return node


def _size_boxes(street: Street, seats: list[str]) -> list[SizeBox]:
    spot = street.usual.spot
    return [
        {
            "key": size_key(spot.street, player, kind),
            "label": f"{seats[player]} {kind}",
            "usual": ", ".join(map(str, sizes[spot.street, player])) or "none",
        }
        for kind, sizes in zip(KINDS, offered_sizes(spot), strict=True)
        for player in (0, 1)
    ]


def _blockers(choice: Choice, seats: list[str]) -> list[Blocking]:
    """The commonest bet first, unless the player faces one."""
    view, labels = choice.view, [option["label"] for option in offered(choice)]
    other, bets = seats[1 - view.node.player], dict(blockers.folds_to_bets(view))
    folds = [
        blocking(labels[index], f"{other} folds", ("calls and raises", "folds"), bets[index], view.board)
        for index in sorted(bets, key=lambda index: -view.frequencies[index])
    ]
    what = f"{other} has under half the equity"
    blocked = ("strong hands", "bluffs" if choice.point.to_call else "weak hands")
    behind = blocking(f"{other}'s range", what, blocked, blockers.hands_behind(view), view.board)
    return [behind, *folds] if choice.point.to_call else [*folds, behind]


def _unreachable(hand: Studied) -> str:
    name, board = library_name(hand.end), hand.here.follower.board
    try:
        if name and hand.end.game in GAMES.values() and len(board) == BOARD_SIZES[FLOP]:
            library.holds(name, board)
    except data.Unreachable:
        return name or ""
    return ""


def _solver_fields(hand: Studied, street: Street) -> Form:
    """It is the same on every device: that page offers any cuts."""
    spot, first = street.solution.spot, street.first
    ranges = spot.ranges if spot.street == FLOP else spot.weights
    locks = [
        {"line": " ".join(lock.path), "strategy": {word: format_range(s, 3) for word, s in lock.play.items()}}
        for lock in hand.here.edits.locks_on(street.start, spot.board)
    ]
    written = {name: format_range(ranges[player], 3) for player, name in enumerate(PLAYER_NAMES)}
    fields = solver_fields(hand.end) | form_of(replace(spot, stakes=None), written | {"locks": locks})
    for name, player in zip(PLAYER_NAMES, first.state.live, strict=True):
        if f"{name}_stack" in fields:
            fields[f"{name}_stack"] = as_typed(first.state.behind[player] / first.setup.big_blind)
    return fields | {"line": " ".join(hand.here.path)}
