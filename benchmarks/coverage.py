"""How much of real play gets a grade: `python -m benchmarks.coverage FOLDER_OR_FILE [HANDS]`.

It grades as `pocketnash hands --grade` does: the seven rooms under a folder, or one file. With a number, it
takes so many of the hands at random. A hand can take seconds, and its review is kept in .cache/coverage, so
that a run goes on where the last one stopped. Delete that folder if the grading changes.
"""

import json
import sys
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import fmean
from typing import NamedTuple

from benchmarks.record import Rows, record
from benchmarks.rooms import read_files, read_rooms
from pocketnash.cli.review import with_payoffs
from pocketnash.files import write_whole
from pycore import api
from pycore.api.request import Json
from pycore.grading.constants import EV_CORRECT
from pycore.grading.records import is_graded
from pycore.grading.stored import StoredDecision
from pycore.hands.review import judged
from pycore.hands.summary import ev_loss
from pycore.strategy.follower import Follower
from pycore.table.actions import DECISIONS, FOLD
from pycore.table.streets import PREFLOP, STREET_NAMES

PLURIBUS = "pluribus-300.phhs"  # The file whose figures the pages show.
WORST = 5
KEPT = Path(".cache/coverage")


class Made(NamedTuple):
    """A decision that the history shows."""

    street: int
    players: int  # Who are still in the hand.
    stored: StoredDecision | None  # None if the review could not follow the hand so far.


def reviewed(hand: Json) -> Json:
    """The hand's record, with its `review`."""
    file = KEPT / f"{hand['record']['key']}.json"
    if not file.exists():
        write_whole(file, json.dumps(api.call("review.hands", {"hands": [hand]})["hands"][0]).encode())
    return {**hand["record"], "review": json.loads(file.read_bytes())}


def made_in(hand: Json) -> Iterator[Made]:
    held, players = judged(hand), len(hand["players"])
    stored = {decision["at"]: decision for decision in hand["review"]["decisions"]}
    for at, (street, player, kind, _) in enumerate(hand["actions"]):
        if player in held and kind in DECISIONS:
            yield Made(street, players, stored.get(at))
        players -= kind == FOLD


def exceeds_the_stakes(decision: StoredDecision) -> bool:
    """Whether an option wins more than the pot and all that can still be matched, or loses more than that."""
    point = Follower.again(decision).point
    state, unit = point.state, point.setup.big_blind
    matched = (min(state.stacks[rival], point.most) - state.bets[rival] for rival in point.rivals)
    won = point.pot + sum(max(chips, 0) for chips in matched)
    risked = point.most - state.bets[point.player]
    slack = 1e-3 * decision["pot"]  # EVs are stored rounded.
    evs = [option["ev"] for option in decision["options"] if "ev" in option]
    return not all(-risked / unit - slack <= ev <= won / unit + slack for ev in evs)


def shares(hands: list[Json]) -> Rows:
    groups = defaultdict[str, list[Made]](list)
    for made in sorted((made for hand in hands for made in made_in(hand)), key=lambda made: made.street):
        groups[STREET_NAMES[made.street].capitalize()].append(made)
    later = [made for group in groups.values() for made in group if made.street != PREFLOP]
    everything = [made for group in groups.values() for made in group]
    groups["Postflop, two players left"] = [made for made in later if made.players == 2]
    groups["Postflop, more players"] = [made for made in later if made.players > 2]
    groups[f"All, in {len(hands):,} hands"] = everything
    for name, group in groups.items():
        if graded := [made.stored for made in group if made.stored and is_graded(made.stored)]:
            losses = [ev_loss(decision) / decision["pot"] for decision in graded]
            figures = {
                "Mean loss, % of pot": 100 * fmean(losses),
                "Mistakes, %": 100 * fmean(loss > EV_CORRECT for loss in losses),
                "Beyond the stakes": sum(map(exceeds_the_stakes, graded)),
            }
            yield name, {"Decisions": len(group), "Graded, %": 100 * len(graded) / len(group), **figures}
        else:
            yield name, {"Decisions": len(group), "Graded, %": 0}


def main() -> None:
    path = Path(sys.argv[1])
    read = read_rooms(path) if path.is_dir() else read_files([path])
    asked = with_payoffs(read, {"payouts": ""}, progressive=False)
    Random(0).shuffle(asked)
    hands = []
    for hand in asked[: int(sys.argv[2]) if sys.argv[2:] else None]:
        hands.append(reviewed(hand))
        print(f"Hand {len(hands)}", file=sys.stderr)
    totals = api.call("review.totals", {"hands": [hand["review"] for hand in hands]})
    name, keep = ("rooms", True) if path.is_dir() else ("pluribus", path.name == PLURIBUS)
    record(f"review-{name}", "Street", shares(hands), keep=keep)
    reasons = ((entry["reason"], {"Decisions": entry["count"]}) for entry in totals["ungraded"])
    record(f"review-{name}-ungraded", "No grade", reasons, keep=keep and path.is_dir())
    worst = (
        (f"Hand {hands[entry['hand']]['id']}: {entry['text']}", {"Loss, bb": entry["ev_lost"]})
        for entry in totals["costliest"][:WORST]
    )
    record(f"review-{name}-worst", "Decision", worst, keep=keep and not path.is_dir())


if __name__ == "__main__":
    main()
