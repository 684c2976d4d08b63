"""What a tournament hand is played for, as the player gives it."""

from collections.abc import Sequence
from typing import NotRequired, TypedDict, get_args

from pycore.api.grading.fields import readable
from pycore.api.request import Number, Request
from pycore.api.tournament.fields import PrizeFields, read_prizes
from pycore.errors import InputError
from pycore.hands.field import fields_of, heirs_of
from pycore.hands.record import ImportedHand
from pycore.hands.review import Kind, Stored
from pycore.payoffs.bounties import CASH_SHARES, Bounties
from pycore.payoffs.icm import Prizes
from pycore.payoffs.payoff import Payoff

_KINDS: dict[str, Kind] = {kind: kind for kind in get_args(Kind)}


class TournamentHandFields(PrizeFields, total=False):
    record: ImportedHand
    bounties: str  # Fixed or progressive, if they count beside the payouts.
    bounty: Number  # On each player, where the record shows none.
    kind: Kind


class HandPayoutFields(TournamentHandFields, total=False):
    hands: list[ImportedHand]  # Those of the tournament that should have the same prizes where they can.


class HandField(TypedDict):
    """As the review takes it. A hand has neither figure if everyone left is at its table."""

    key: str
    players_left: NotRequired[str]
    average: NotRequired[str]


class HandPayouts(TypedDict):
    payouts: list[float]
    bounty: float
    notes: list[str]
    fields: list[HandField]


class InheritFields(TypedDict, total=False):
    given: list[TournamentHandFields]  # One tournament's hands whose prizes hold for its other hands,
    hands: list[ImportedHand]  # and those others.


class Inherited(TypedDict):
    heirs: dict[str, list[HandField]]  # By the key of the hand whose prizes they have.


def payouts(request: Request[HandPayoutFields]) -> HandPayouts:
    """Those typed for a hand, as understood."""
    hand: ImportedHand = request.get("record")
    with readable("hand"):
        prizes, notes = _read_prizes(request, hand)
        _check_bounty(request, hand, prizes)
        fields = _fields(hand, prizes, request.items("hands", [hand]))
    bounty = read_bounty(request)
    return {"payouts": list(prizes.payouts), "bounty": bounty, "notes": list(notes), "fields": fields}


def inherit(request: Request[InheritFields]) -> Inherited:
    """For hands that were imported after their tournament's prizes were given."""
    with readable("hand"):
        given = {one["record"]["key"]: Request[TournamentHandFields](one) for one in request.items("given")}
        records = [one.get("record") for one in given.values()]
        heirs: dict[str, list[HandField]] = {}
        for key, hands in heirs_of([*records, *request.items("hands")], given).items():
            hand = given[key].get("record")
            fields = _fields(hand, _read_prizes(given[key], hand)[0], [hand, *hands])
            heirs[key] = [one for one in fields if one["key"] != key]
    return {"heirs": heirs}


def read_kind(request: Request[TournamentHandFields]) -> Kind:
    return _KINDS.get(request.text("kind", ""), "")


def read_bounty(request: Request[TournamentHandFields]) -> float:
    return request.number("bounty", 0)


def read_payoff(request: Request[TournamentHandFields], stored: Stored) -> Payoff:
    """Bounties are money, so they count only beside payouts."""
    prizes, heads = _read_prizes(request, stored)[0], _read_heads(request, stored)
    _check_bounty(request, stored, prizes)
    if not (request.has("bounties") and prizes.payouts and any(heads)):
        return Payoff(prizes)
    return Payoff(prizes, Bounties(heads, CASH_SHARES[request.choice("bounties", tuple(CASH_SHARES))]))


def _read_prizes(request: Request[TournamentHandFields], stored: Stored) -> tuple[Prizes, tuple[str, ...]]:
    stacks = [player["stack"] for player in stored["players"]]
    return read_prizes(request, stacks, large=True, big_blind=stored["big_blind"])


def _read_heads(request: Request[TournamentHandFields], stored: Stored) -> tuple[float, ...]:
    heads = tuple(float(player.get("bounty", 0)) for player in stored["players"])
    return heads if any(heads) else (read_bounty(request),) * len(heads)


def _check_bounty(request: Request[TournamentHandFields], stored: Stored, prizes: Prizes) -> None:
    if prizes.payouts and read_kind(request) == "knockout" and not any(_read_heads(request, stored)):
        raise InputError("Bounty: this knockout's history shows none. Give its amount.", "bounty")


def _fields(hand: ImportedHand, prizes: Prizes, hands: Sequence[ImportedHand]) -> list[HandField]:
    return [
        {"key": one["key"], "players_left": f"{left.players}", "average": _average(*left)}
        if left
        else {"key": one["key"]}
        for one, left in fields_of(hand, prizes.field, hands)
    ]


def _average(players: int, chips: float) -> str:
    """With two places, which no reader takes for a thousand."""
    return f"{chips / players:.2f}".removesuffix(".00")
