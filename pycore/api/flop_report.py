"""One decision of a library spot across all of its solved flops, and its means by texture.

A flop counts by the share of all flops that it stands for, times how often the decision arises on it.
"""

from collections.abc import Generator, Sequence
from functools import cache, lru_cache
from math import prod

import numpy as np

from pycore import data
from pycore.api.explorer_line import Line, options, read_line
from pycore.api.request import Json
from pycore.arrays import Floats
from pycore.cards.deck import format_cards
from pycore.cards.texture import texture
from pycore.grading.pots import Pot, shelf
from pycore.postflop.library.entry import Header
from pycore.postflop.library.flops import Flop, weights
from pycore.postflop.library.packing import flop_decisions
from pycore.postflop.spot import Spot
from pycore.postflop.tree import Node

TEXTURES = {
    "height": (
        "High card",
        {"ace": "Ace", "high": "King, queen", "middle": "Jack to 8", "low": "7 or lower"},
    ),
    "suits": ("Suits", {"rainbow": "Rainbow", "two_tone": "Two-tone", "monotone": "Monotone"}),
    "pairing": ("Pairs", {"unpaired": "Unpaired", "paired": "Paired", "trips": "Trips"}),
    "connection": (
        "Straights",
        {"disconnected": "Disconnected", "connected": "Connected", "straight": "Straight possible"},
    ),
}
FEW_FLOPS = 5  # A mean over fewer is marked.
_MOST_WAGERS = 2  # Decisions after more bets and raises are too rare to list.
_FLOPS_PER_STEP = 25


def across_flops(pot: Pot, at: str, step: Json) -> Generator[Json, None, Json]:
    """`at` is the line to the decision; blank, the last raiser's first. It yields `step` as it works."""
    if pot.name is None:
        return {"absent": "Only the library's spots have flops solved in advance. Pick one of those."}
    try:
        headers = _headers(pot.name)
    except data.Unreachable:
        return {"absent": "This spot's solved flops are not on this device and could not be loaded."}
    if not headers:
        return {"absent": "No flop of this spot is solved yet."}
    flops = list(headers)
    for index in range(0, len(flops), _FLOPS_PER_STEP):
        for flop in flops[index : index + _FLOPS_PER_STEP]:
            _kinds(flop)
        yield step | {"progress": index / len(flops)}

    spot = shelf.spot(pot.name).on(flops[0])
    lines = _decisions(spot)
    line = lines.get(at) or lines["check" if pot.aggressor else "start"]
    nodes = [position.node for position in flop_decisions(spot)]
    rows = [_row(nodes, line, pot.aggressor, header) for header in headers.values()]
    shares = _weights(tuple(flops))
    return {
        "at": " ".join(line.words) or "start",
        "line": " ".join(line.words),
        "decisions": [{"at": key, "label": _label(each, pot.seats)} for key, each in lines.items()],
        "raiser": pot.seats[pot.aggressor],
        "actions": options(spot, line.end.node),
        "all": _mean("", "All flops", rows, shares, np.ones(len(rows))),
        "groups": [
            {"label": label, "rows": _by_kind(index, kinds, rows, shares)}
            for index, (label, kinds) in enumerate(TEXTURES.values())
        ],
        "flops": rows,
    }


def _decisions(spot: Spot) -> dict[str, Line]:
    paths = [[node.actions[choice] for node, _, choice in at.taken] for at in flop_decisions(spot)]
    short = [path for path in paths if sum(action.to > 0 for action in path) <= _MOST_WAGERS]
    texts = [" ".join(map(str, path)) for path in sorted(short, key=len)]
    return {text or "start": read_line(spot, text) for text in texts}


def _label(line: Line, seats: Sequence[str]) -> str:
    steps = [f"{seats[step['player']]} {step['label'].lower()}" for step in line.trail()]
    return f"{seats[line.end.node.player]}, {'after ' + ', '.join(steps) if steps else 'first to act'}"


def _row(nodes: list[Node], line: Line, raiser: int, header: Header) -> Json:
    """EV and equity are the raiser's as the flop comes, as shares of the pot."""
    flop, overview, node = header.flop, header.overview, line.end.node
    played = dict(zip(nodes, overview.frequencies, strict=True))
    return {
        "flop": format_cards(flop),
        "order": sum(card // 4 * 13**place for place, card in enumerate(reversed(flop))),
        "kinds": _kinds(flop),
        "chance": round(prod(played[before][choice] for before, _, choice in line.end.taken), 5),
        "freq": [round(share, 4) for share in played[node]],
        "bet": round(
            sum(share for action, share in zip(node.actions, played[node], strict=True) if action.to), 4
        ),
        "ev": round(1 - overview.ev if raiser else overview.ev, 4),
        "equity": round(1 - overview.equity if raiser else overview.equity, 4),
    }


def _by_kind(index: int, kinds: dict[str, str], rows: list[Json], shares: Floats) -> list[Json]:
    members = {kind: np.array([row["kinds"][index] == kind for row in rows]) for kind in kinds}
    return [
        _mean(kind, kinds[kind], rows, shares, 1.0 * held) for kind, held in members.items() if held.any()
    ]


def _mean(kind: str, label: str, rows: list[Json], shares: Floats, held: Floats) -> Json:
    dealt = shares * held
    arising = dealt * np.maximum([row["chance"] for row in rows], 1e-9)

    def mean(key: str, by: Floats) -> object:
        return np.average([row[key] for row in rows], axis=0, weights=by).round(4).tolist()

    return {
        "kind": kind,
        "label": label,
        "count": int(held.sum()),
        "few": bool(held.sum() < FEW_FLOPS),
        "share": round(float(dealt.sum()), 4),
        **{key: mean(key, arising) for key in ("freq", "bet")},
        **{key: mean(key, dealt) for key in ("ev", "equity", "chance")},
    }


@lru_cache(maxsize=1)
def _headers(name: str) -> dict[Flop, Header]:
    return shelf.survey(shelf.spot(name)).headers


@cache
def _kinds(flop: Flop) -> tuple[str, ...]:
    found = texture(flop)
    return tuple(getattr(found, trait) for trait in TEXTURES)


@lru_cache(maxsize=4)
def _weights(flops: tuple[Flop, ...]) -> Floats:
    return weights(flops)
