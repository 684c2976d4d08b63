"""Reading a 3-bet shove request: the open, the given ranges, and one decision."""

from collections.abc import Mapping
from typing import TypedDict

import numpy as np

from pycore.api.request import Number, Request
from pycore.api.tournament.pushfold_fields import TableFields, read_seat
from pycore.arrays import Floats
from pycore.cards.combos import CLASS_SIZES, COMBO_CLASS, class_totals
from pycore.cards.ranges import read_range
from pycore.errors import InputError, blame, quoted
from pycore.preflop.pushfold.game import PushFoldGame
from pycore.preflop.reshove.decision import OPEN, ReshoveAction, ReshoveDecision
from pycore.preflop.reshove.solved import Ranges
from pycore.preflop.reshove.spot import Open

_BY_SEAT: tuple[tuple[str, ReshoveAction, str], ...] = (
    ("shoves", "shove", "{}'s shove"),
    ("calls", "call", "The call of {}"),
)


class OpenFields(TableFields, total=False):
    """Ranges that are not given are solved. "none" is no hands."""

    opener: int | str
    open: Number  # The raise's total, in big blinds.
    range: str
    shoves: dict[str, str]  # By the name of the seat that shoves, as `calls` are.
    calls: dict[str, str]


class ReshoveSpotFields(TypedDict, total=False):
    """A seat behind is asked about its shove. The opener is asked about the open, or the call of `shover`."""

    seat: int | str
    shover: int | str


def read_decision(request: Request[ReshoveSpotFields], spot: Open) -> ReshoveDecision:
    names = spot.game.names
    with blame("seat", "Seat"):
        seat = read_seat(request.fields["seat"], spot.game) if request.has("seat") else spot.opener
        if seat < spot.opener:
            raise InputError(f"{names[seat]} has folded before the opener, {names[spot.opener]}.")
    if seat > spot.opener:
        return ReshoveDecision("shove", seat)
    if not request.has("shover"):
        return OPEN
    with blame("shover", "Shover"):
        return ReshoveDecision("call", _read_shover(request.fields["shover"], spot))


def _read_shover(name: object, spot: Open) -> int:
    seat, names = read_seat(name, spot.game), spot.game.names
    if seat not in spot.behind:
        raise InputError(f"{names[seat]} does not act after the opener, {names[spot.opener]}.")
    return seat


def read_open(request: Request[OpenFields], game: PushFoldGame) -> Open:
    with blame("opener", "Opener"):
        opener = read_seat(request.fields["opener"], game) if request.has("opener") else game.table.button
    return Open(game, opener, request.number("open", 2) * game.bb)


def read_ranges(request: Request[OpenFields], spot: Open) -> tuple[Ranges, list[str]]:
    given, names, notes = dict[ReshoveDecision, Floats](), spot.game.names, list[str]()

    def read(text: object, key: str, label: str) -> Floats:
        with blame(key, label):
            if not isinstance(text, str):
                raise InputError(f"{quoted(text)} is not a range.")
            reading = read_range("" if text == "none" else text)
        shares = class_totals(reading.weights) / CLASS_SIZES
        notes.extend(reading.notes)
        if not np.allclose(shares[COMBO_CLASS], reading.weights):
            notes.append(f"{label}: single combos are spread over their class; suits are ignored.")
        return shares

    if request.has("range"):
        given[OPEN] = read(request.fields["range"], "range", "Opening range")
        if not given[OPEN].any():
            raise InputError("Opening range: it holds no hands.", "range")
    for key, action, label in _BY_SEAT:
        with blame(key, key.capitalize()):
            texts = request.fields[key] if request.has(key) else {}
            if not isinstance(texts, Mapping):
                raise InputError(f"{quoted(texts)} does not give ranges by seat.")
            for name, text in texts.items():
                seat = _read_shover(name, spot)
                given[ReshoveDecision(action, seat)] = read(text, key, label.format(names[seat]))
    return given, notes
