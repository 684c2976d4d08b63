"""Who is left in a tournament at each of its hands, from what the player says of one of them."""

from collections.abc import Container, Iterator, Sequence
from math import isclose
from typing import NamedTuple

from pycore.hands.record import ImportedHand

# A table with more of all the chips is the last. The total is often only a guess from one table's average.
LAST_TABLE_SHARE = 2 / 3


class Field(NamedTuple):
    players: int
    chips: float


def fields_of(
    hand: ImportedHand, others: Sequence[float], hands: Sequence[ImportedHand]
) -> Iterator[tuple[ImportedHand, Field | None]]:
    """The hands of its tournament that the same prizes can be known for, each with its field if that is more
    than its table. `others` are the stacks at other tables during `hand`.

    They are the later hands, less a player for each that is seen to bust, and the earlier ones at which the
    same table held every chip.
    """
    players, chips = len(hand["players"]) + len(others), _chips(hand) + sum(others)
    for one in sorted(hands, key=_turn):
        if _turn(one) < _turn(hand):
            if isclose(_chips(one), chips):
                yield one, None
            continue
        is_last = one["key"] != hand["key"] and _chips(one) > LAST_TABLE_SHARE * chips
        if is_last or players <= len(one["players"]):
            players = 0
        yield one, Field(players, chips) if players else None
        players -= sum(player["stack"] + player.get("net", 0) <= 0 for player in one["players"])


def heirs_of(hands: Sequence[ImportedHand], given: Container[str]) -> dict[str, list[ImportedHand]]:
    """By the key of a `given` hand, the others up to the next such. The first also has those before it."""
    ordered = sorted(hands, key=_turn)
    source = next((one["key"] for one in ordered if one["key"] in given), "")
    heirs: dict[str, list[ImportedHand]] = {}
    for one in ordered:
        if one["key"] in given:
            source = one["key"]
        elif source:
            heirs.setdefault(source, []).append(one)
    return heirs


def _chips(hand: ImportedHand) -> float:
    return sum(player["stack"] for player in hand["players"])


def _turn(hand: ImportedHand) -> tuple[str, int, str]:
    return hand["time"], len(hand["id"]), hand["id"]
