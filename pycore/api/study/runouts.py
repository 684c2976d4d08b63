"""How each turn or river card changes the ranges' equity, and then their play."""

from collections.abc import Iterator
from typing import TypedDict

from pycore.api.request import Flag, Progress, Request
from pycore.api.solver.node import NodeAction
from pycore.api.study.fields import StudiedFields, read_hand
from pycore.api.study.postflop import offered, seats_of
from pycore.cards.deck import CARD_NAMES
from pycore.cards.equity import equities
from pycore.errors import InputError
from pycore.postflop.ranges import RangeAt
from pycore.steps import relay
from pycore.study.runouts import runouts
from pycore.study.walk import Choice, Taken
from pycore.table.streets import STREET_NAMES


class RunoutFields(StudiedFields, total=False):
    solve: Flag  # Without it, only the equities.


class RunoutPlay(TypedDict):
    player: int
    actions: list[NodeAction]
    ev: float | None  # Of the player's range, as a share of the pot.


class RunoutReport(TypedDict):
    street: str
    line: list[str]  # To the moment before the card.
    story: str  # The betting on the street before it.
    seats: list[str]
    decisions: list[list[str]]  # The line from the card to each decision that is compared.
    equities: dict[str, list[float]]  # Both ranges' as they arrive, by card.
    plays: dict[str, list[RunoutPlay | None]]  # By card, for each decision.
    progress: float


# The latest request's plays by card, so that a report that was stopped goes on where it was.
_solved: dict[str, dict[str, list[RunoutPlay | None]]] = {}


def report(request: Request[RunoutFields]) -> Iterator[Progress | RunoutReport]:
    """Each card is solved as it is when the player picks it."""
    hand = yield from relay(read_hand(request), lambda _: Progress(progress=0))
    found = yield from relay(runouts(hand.flop, hand.here), lambda _: Progress(progress=0))
    if not (found and (end := found.dealing.view) and end.weights.any() and found.dealing.street):
        raise InputError("No card is to come, or none changes a decision here.")
    dealing, seats, groups = found.dealing, seats_of(hand), list(found.cards())
    by_card = equities(list(end.reach / end.reach.max(axis=1, keepdims=True)), end.board).by_card.round(4)
    betting = [step for step in dealing.steps[len(found.dealing.street.start) :] if isinstance(step, Taken)]
    answer: RunoutReport = {
        "street": STREET_NAMES[dealing.follower.state.street + 1],
        "line": list(dealing.words),
        "story": ", ".join(
            f"{seats[choice.view.node.player]} {offered(choice)[index]['label'].lower()}"
            for choice, index in betting
        ),
        "seats": seats,
        "decisions": [list(line) for line in found.lines],
        "equities": {CARD_NAMES[card]: by_card[card].tolist() for group in groups for card in group},
        "plays": {},
        "progress": 0,
    }
    yield answer
    if not request.flag("solve"):
        return
    if (key := repr(request.fields)) not in _solved:
        _solved.clear()
    known = _solved.setdefault(key, {})
    for done, group in enumerate(groups):
        if CARD_NAMES[group[0]] not in known:
            walks = yield from relay(found.after(group[0]), lambda _: Progress(progress=answer["progress"]))
            plays = [_play(walk.choice) if walk.choice and not walk.stopped else None for walk in walks]
            known |= {CARD_NAMES[card]: plays for card in group}
        answer["plays"], answer["progress"] = dict(known), (done + 1) / len(groups)
        yield answer.copy()


def _play(choice: Choice) -> RunoutPlay | None:
    view, player = choice.view, choice.view.node.player
    if not view.weights.any():
        return None
    ev = RangeAt(view, player).ev(RangeAt(view, 1 - player))
    shares = zip(offered(choice), view.frequencies.round(4).tolist(), strict=True)
    return {
        "player": player,
        "actions": [{**option, "freq": share} for option, share in shares],
        "ev": None if ev is None else round(ev / view.pot_worth(player), 4),
    }
