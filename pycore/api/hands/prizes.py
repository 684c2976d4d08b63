"""What a tournament hand is played for, as the player gives it."""

from typing import NotRequired, TypedDict, get_args

from pycore.api.grading.fields import readable
from pycore.api.request import Number, Request
from pycore.api.tournament.fields import PrizeFields, read_prizes
from pycore.errors import InputError
from pycore.hands.field import fields_of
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


def payouts(request: Request[HandPayoutFields]) -> HandPayouts:
    """Those typed for a hand, as understood."""
    hand: ImportedHand = request.get("record")
    with readable("hand"):
        prizes, notes = _read_prizes(request, hand)
        if prizes.payouts and read_kind(request) == "knockout" and not any(_read_heads(request, hand)):
            raise InputError("Bounty: this knockout's history shows none. Give its amount.", "bounty")
        fields: list[HandField] = [
            {"key": one["key"], "players_left": f"{left.players}", "average": _average(*left)}
            if left
            else {"key": one["key"]}
            for one, left in fields_of(hand, prizes.field, request.items("hands", [hand]))
        ]
    bounty = read_bounty(request)
    return {"payouts": list(prizes.payouts), "bounty": bounty, "notes": list(notes), "fields": fields}


def read_kind(request: Request[TournamentHandFields]) -> Kind:
    return _KINDS.get(request.text("kind", ""), "")


def read_bounty(request: Request[TournamentHandFields]) -> float:
    return request.number("bounty", 0)


def read_payoff(request: Request[TournamentHandFields], stored: Stored) -> Payoff:
    """Bounties are money, so they count only beside payouts."""
    prizes, heads = _read_prizes(request, stored)[0], _read_heads(request, stored)
    if not (request.has("bounties") and prizes.payouts and any(heads)):
        return Payoff(prizes)
    return Payoff(prizes, Bounties(heads, CASH_SHARES[request.choice("bounties", tuple(CASH_SHARES))]))


def _read_prizes(request: Request[TournamentHandFields], stored: Stored) -> tuple[Prizes, tuple[str, ...]]:
    stacks = [player["stack"] for player in stored["players"]]
    return read_prizes(request, stacks, large=True, big_blind=stored["big_blind"])


def _read_heads(request: Request[TournamentHandFields], stored: Stored) -> tuple[float, ...]:
    heads = tuple(float(player.get("bounty", 0)) for player in stored["players"])
    return heads if any(heads) else (read_bounty(request),) * len(heads)


def _average(players: int, chips: float) -> str:
    """With two places, which no reader takes for a thousand."""
    return f"{chips / players:.2f}".removesuffix(".00")
