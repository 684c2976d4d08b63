"""The solver page's form, which is flat text, to and from the JSON of a spot.

Each list of sizes has a key such as `turn_ip_bets`. A blank one is the preset's that `sizes` names, unless
that is `custom`: so a link without sizes still describes a whole tree.
"""

import json
from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any, TypedDict

from pycore.api.request import Number, Request
from pycore.api.solver.spot_fields import SolverSpot, read_all_in_at
from pycore.api.solver.stake_form import StakeForm, stakes_form, stakes_json
from pycore.cards.deck import CARD_NAMES, format_cards, parse_cards
from pycore.errors import InputError, blame
from pycore.postflop.sizes import parse_sizes
from pycore.postflop.spot import Spot
from pycore.postflop.tree import PLAYER_NAMES, Menu
from pycore.table.streets import FLOP, POSTFLOP, STREET_NAMES, Street, street_of

Form = dict[str, str]

KINDS = ("bets", "raises")
CUSTOM, DEFAULT_PRESET = "custom", "one"
_ALL_IN_AT = "67"  # Past this, what is left behind is too little to fold for.
_LONGEST_SEAT = 12  # Characters.


class LocksField(TypedDict, total=False):
    locks: str


class SizeFields(TypedDict, total=False):
    flop_oop_bets: str
    flop_oop_raises: str
    flop_ip_bets: str
    flop_ip_raises: str
    turn_oop_bets: str
    turn_oop_raises: str
    turn_ip_bets: str
    turn_ip_raises: str
    river_oop_bets: str
    river_oop_raises: str
    river_ip_bets: str
    river_ip_raises: str


class SpotForm(StakeForm, LocksField, SizeFields, total=False):
    board: str
    oop: str
    ip: str
    oop_seat: str
    ip_seat: str
    sizes: str
    max_raises: str
    all_in_at: str
    chip: Number
    lines: str


class Preset(TypedDict):
    label: str
    fields: Form


def size_key(street: Street, player: int, kind: str) -> str:
    return f"{STREET_NAMES[street]}_{PLAYER_NAMES[player]}_{kind}"


def _preset(label: str, bets: tuple[str, str, str], raises: str, most: str) -> Preset:
    fields = {"max_raises": most, "all_in_at": _ALL_IN_AT}
    for (street, sizes), player in product(zip(POSTFLOP, bets, strict=True), (0, 1)):
        fields |= {size_key(street, player, "bets"): sizes, size_key(street, player, "raises"): raises}
    return {"label": label, "fields": fields}


PRESETS = {
    "one": _preset("One size", ("33%", "75%", "75%"), "3x", "1"),
    "two": _preset("Two sizes", ("33%, 75%", "33%, 100%", "50%, 125%"), "3x", "1"),
    "three": _preset("Three sizes", ("25%, 75%, 125%", "33%, 75%, 150%", "33%, 100%, all-in"), "3x", "2"),
    "all-in": _preset("All-in only", ("all-in", "all-in", "all-in"), "", ""),
}


def read_board(request: Request[SpotForm]) -> list[str]:
    with blame("board", "Board"):
        return [CARD_NAMES[card] for card in parse_cards(request.text("board", ""))]


def read_seats(request: Request[SpotForm]) -> list[str]:
    """What to call each player. It is no part of the spot."""
    return [request.text(f"{name}_seat", "").strip()[:_LONGEST_SEAT] or name.upper() for name in PLAYER_NAMES]


def seats_form(seats: Sequence[str]) -> Form:
    """The fields that `read_seats` reads as these names."""
    named = zip(PLAYER_NAMES, seats, strict=False)
    return {f"{player}_seat": seat for player, seat in named if seat != player.upper()}


def size_fields(request: Request[SpotForm]) -> Form:
    """Every list of sizes, the cap on raises and the all-in threshold, with the preset filled in."""
    name = request.choice("sizes", [*PRESETS, CUSTOM], DEFAULT_PRESET)
    preset = PRESETS[DEFAULT_PRESET if name == CUSTOM else name]["fields"]
    return {key: request.text(key, "" if name == CUSTOM else sizes) for key, sizes in preset.items()}


def spot_json(request: Request[SpotForm]) -> SolverSpot:
    """What `read_spot` and `pocketnash solve` take. An error names the form's own field."""
    board, sizes = read_board(request), size_fields(request)
    streets = STREET_NAMES[max(street_of(board), FLOP) :]

    def lists(kind: str) -> dict[str, dict[str, list[str]]]:
        return {
            street: {name: _sizes(sizes, street, name, kind) for name in PLAYER_NAMES} for street in streets
        }

    spot: SolverSpot = {
        "board": "".join(board),
        "oop": request.text("oop", label="OOP range"),
        "ip": request.text("ip", label="IP range"),
        **stakes_json(request),
        "bets": lists("bets"),
        "raises": lists("raises"),
    }
    if sizes["max_raises"].strip():
        spot["max_raises"] = Request(sizes).integer("max_raises", label="Most raises")
    if (all_in_at := read_all_in_at(Request(sizes))) < 100:
        spot["all_in_at"] = all_in_at
    if request.has("chip"):
        spot["chip"] = request.number("chip", label="Rounding", positive=True)
    if request.has("lines"):
        spot["lines"] = [line.strip() for line in request.text("lines").split(";") if line.strip()]
    if locks := read_locks(request):
        spot["locks"] = locks
    return spot


def read_locks(request: Request[LocksField]) -> list[object]:
    """The field `locks` is the spot's own list, as JSON text."""
    try:
        locks = json.loads(request.text("locks", "[]"))
    except (ValueError, RecursionError):
        locks = None
    if not isinstance(locks, list) or not all(isinstance(lock, dict) for lock in locks):
        raise InputError("The locks in this link cannot be read. It may have been cut short.", "locks")
    return locks


def write_locks(locks: list[object]) -> str:
    return json.dumps(locks, separators=(",", ":")) if locks else ""


def form_of(spot: Spot, written: Mapping[str, Any]) -> Form:
    """The form that describes `spot`, which was read from the JSON `written`."""
    menu = spot.menu
    fields = {
        "board": " ".join(CARD_NAMES[card] for card in spot.board),
        **{name: written[name] for name in PLAYER_NAMES},
        **{name: f"{getattr(menu, name):.12g}" for name in ("pot", "stack", "chip")},
        "lines": "; ".join(" ".join(map(str, line)) for line in menu.lines),
        "locks": write_locks(
            [{"board": format_cards(spot.board)} | lock for lock in written.get("locks") or []]
        ),
    }
    return fields | sizes_form(menu) | stakes_form(spot, written)


def sizes_form(menu: Menu) -> Form:
    """The fields that give a tree these sizes."""
    fields = {
        "sizes": CUSTOM,
        "max_raises": "" if menu.max_raises is None else str(menu.max_raises),
        "all_in_at": f"{menu.all_in_at:.12g}" if menu.all_in_at < 100 else "",
    }
    for kind, street, player in product(KINDS, POSTFLOP, (0, 1)):
        sizes = getattr(menu, kind).get((street, player), ())
        fields[size_key(street, player, kind)] = ", ".join(map(str, sizes))
    return fields


def _sizes(fields: Form, street: str, player: str, kind: str) -> list[str]:
    key = f"{street}_{player}_{kind}"
    with blame(key, f"{player.upper()} {street} {kind}"):
        return [str(size) for size in parse_sizes(fields[key], raising=kind == "raises")]
