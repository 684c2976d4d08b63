"""One imported hand as text and as a link, and the hand that such a link holds."""

from typing import NotRequired, TypedDict

from pycore.api.hands import rakes
from pycore.api.hands.importing import HandToStore
from pycore.api.hands.prizes import read_bounty, read_kind
from pycore.api.hands.rakes import RoomRake
from pycore.api.hands.review import HandFields
from pycore.api.request import Request
from pycore.api.tournament.fields import read_prizes
from pycore.errors import blame
from pycore.hands.as_link import pack_hand, unpack_hand
from pycore.hands.as_text import hand_text
from pycore.hands.record import from_json, to_json
from pycore.hands.review import Kind
from pycore.hands.row import row
from pycore.payoffs.bounties import CASH_SHARES

_PRIZES = ("payouts", "bounties", "bounty", "players_left", "average", "kind", "rake", "rake_cap")


class HandCopies(TypedDict):
    text: str
    link: str  # What follows `#shared=`.


class SharedFields(TypedDict, total=False):
    link: str


class SharedHand(HandToStore):
    payouts: NotRequired[list[float]]
    bounties: NotRequired[str]
    bounty: NotRequired[float]
    players_left: NotRequired[str]
    average: NotRequired[str]
    kind: NotRequired[Kind]
    rake: NotRequired[RoomRake]


def share(request: Request[HandFields]) -> HandCopies:
    """Neither names a player."""
    with blame("record"):
        hand = from_json(Request(request.get("record")).fields)
    prizes = {key: request.fields[key] for key in _PRIZES if request.fields.get(key)}
    return {"text": hand_text(hand), "link": pack_hand(hand, prizes)}


def shared(request: Request[SharedFields]) -> SharedHand:
    hand, more = unpack_hand(request.text("link"))
    record, prizes = to_json(hand), Request[HandFields](more)
    found: SharedHand = {"key": record["key"], "record": record, "row": row(hand, record["key"])}
    if prizes.has("payouts"):
        stacks = [player["stack"] for player in record["players"]]
        found["payouts"] = list(read_prizes(prizes, stacks, large=True)[0].payouts)
    if prizes.has("bounties"):
        found["bounties"] = prizes.choice("bounties", tuple(CASH_SHARES))
    if bounty := read_bounty(prizes):
        found["bounty"] = bounty
    if prizes.has("players_left"):
        found["players_left"] = str(prizes.get("players_left"))
    if prizes.has("average"):
        found["average"] = str(prizes.get("average"))
    if kind := read_kind(prizes):
        found["kind"] = kind
    if record["tournament"] is None:
        found["rake"] = rakes.read(prizes)
    return found
