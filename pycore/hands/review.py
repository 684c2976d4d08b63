"""Grades an imported hand. It reads the stored record as it is, since the import has already checked it."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import lru_cache
from itertools import takewhile
from typing import Any, Literal

from pycore.cards.deck import Card, parse_cards
from pycore.errors import InputError
from pycore.grading.stored import StoredDecision
from pycore.hands.model import HUNDREDTHS, UNKNOWN_STACK
from pycore.payoffs.payoff import CHIPS, Payoff
from pycore.steps import Steps
from pycore.strategy.follower import Follower
from pycore.strategy.setup import Setup
from pycore.table.actions import BET, CALL, DECISIONS, FOLD, FOLDS, RAISE, UNCALLED, Action
from pycore.table.betting import State
from pycore.table.streets import BOARD_SIZES, PREFLOP, Street
from pycore.table.table import Table

Stored = Mapping[str, Any]  # A hand, as `record.to_json` gives it.
Kind = Literal["", "satellite", "knockout"]  # Tournaments that chips alone say too little about.
_NO_STAKE = "Nothing is at stake: with these payouts, every player left wins the same prize."
_NO_STACK = "A stack is missing: the history does not give it, and the right play depends on it."
_TWO_BOARDS = "The hand is played on two boards, and every model here has one."
hole_cards = lru_cache(maxsize=4096)(parse_cards)


@dataclass
class Review:
    count: int  # The decisions to be judged. Those that could not be followed have no record.
    decisions: list[StoredDecision] = field(default_factory=list)
    complete: bool = True  # False if a decision was left for a pass that may solve.


def review(stored: Stored, payoff: Payoff = CHIPS, *, solving: bool, kind: Kind = "") -> Steps[Review]:
    """The hero's decisions or, without a hero, those of every player whose cards are known.

    `kind` is that of the tournament, where its summary tells what its hands do not.
    """
    held = judged(stored)
    wanted = [
        at
        for at, (_, player, action, _) in enumerate(stored["actions"])
        if player in held and action in DECISIONS
    ]
    result = Review(len(wanted))
    if not wanted:
        return result
    setup = setup_of(stored, payoff)
    can_deal_again = setup.missing != _NO_STACK
    if kind and not payoff.prizes.payouts:
        setup = replace(
            setup, missing=f"The payoff is missing: a {kind} is graded once its payouts are given."
        )
    if payoff.nothing_at_stake(len(stored["players"])) and not has_bounties(stored):
        setup = replace(setup, missing=_NO_STAKE)
    if bets_on_two_boards(stored):
        setup, can_deal_again = replace(setup, missing=_TWO_BOARDS), False
    for at, follower, move in follow(stored, setup, wanted[-1]):
        if (hand := held.get(follower.state.player)) is None:
            continue
        if follower.needs_solving:
            if not solving:
                result.complete = False
                break
            done = 0.0
            for share in follower.strategy():  # One solve may be followed by another.
                done = max(done, share)
                yield (len(result.decisions) + done) / len(wanted)
        decision = follower.record(hand, move)
        decision["at"] = at
        if not can_deal_again:
            del decision["spot"]  # Dealt again, it would be played and graded as another game.
        result.decisions.append(decision)
        if follower.board:
            yield len(result.decisions) / len(wanted)
    return result


def has_bounties(stored: Stored) -> bool:
    return any("bounty" in player for player in stored["players"])


def bets_on_two_boards(stored: Stored) -> bool:
    """As in a bomb pot, and unlike a hand that is run twice once the betting is over."""
    if len(stored["boards"]) < 2:
        return False
    street = max((when for when, _, kind, _ in stored["actions"] if kind in DECISIONS), default=PREFLOP)
    return len({parse_cards(board)[: BOARD_SIZES[street]] for board in stored["boards"]}) > 1


def knows_stacks(stored: Stored) -> bool:
    return all(units(player["stack"]) != UNKNOWN_STACK for player in stored["players"])


def judged(stored: Stored) -> dict[int, tuple[Card, ...]]:
    players, hero = stored["players"], stored["hero"]
    known = [p for p in (range(len(players)) if hero is None else [hero]) if "cards" in players[p]]
    return {player: hole_cards(players[player]["cards"]) for player in known}


def table_of(stored: Stored) -> Table:
    """In hundredths."""
    forced = takewhile(lambda row: row[2] not in DECISIONS and row[2] != UNCALLED, stored["actions"])
    posts = [(kind, player, units(amount)) for _, player, kind, amount in forced]
    stacks = [units(player["stack"]) for player in stored["players"]]
    return Table.posted(stacks, units(stored["big_blind"]), posts, units(stored["cap"]))


def setup_of(stored: Stored, payoff: Payoff) -> Setup:
    """The payoff has its field in chips, and the cap of its rake in big blinds."""
    prizes, is_tournament = payoff.prizes, stored["tournament"] is not None
    if prizes.field:
        others = tuple(stack * HUNDREDTHS for stack in prizes.field)
        payoff = replace(payoff, prizes=replace(prizes, field=others))
    if rake := payoff.rake:
        payoff = replace(payoff, rake=replace(rake, cap=rake.cap * units(stored["big_blind"])))
    return Setup(
        table_of(stored),
        payoff,
        tournament=is_tournament or bool(prizes.payouts),
        knockout=is_tournament and has_bounties(stored),
        any_size=True,
        missing="" if knows_stacks(stored) else _NO_STACK,
    )


def follow(stored: Stored, setup: Setup, last: int) -> Iterator[tuple[int, Follower, Action]]:
    """Each decision up to the action `last`: its index, the follower before it, and the move.

    It ends early where a room's own rules, such as a bomb pot's, leave those of the follower.
    """
    follower, gone = Follower.start(setup).knowing(judged(stored)), set[int]()
    for at, (street, player, kind, amount) in enumerate(stored["actions"][: last + 1]):
        if kind not in DECISIONS:
            continue
        try:
            if street > follower.state.street or gone:
                follower = _caught_up(follower, stored, street, gone)
        except InputError:
            return
        state = follower.state
        if player != state.actor and kind == FOLD:
            gone.add(player)
            continue
        move = Action(kind, state.bets[player] + units(amount) if kind in (BET, RAISE) else 0)
        if player != state.actor or street != state.street or not _is_possible(state, move):
            return
        follower = follower.playing(move)
        yield at, follower, move
        try:
            follower = follower.after(move)
        except InputError:
            return


def postflop_moves(stored: Stored) -> list[tuple[Street, Action]]:
    moves, bets = [], dict[tuple[Street, int], int]()
    for street, player, kind, amount in stored["actions"]:
        if street != PREFLOP and kind in DECISIONS:
            total = bets[street, player] = bets.get((street, player), 0) + units(amount)
            moves.append((street, Action(kind, total if kind in (BET, RAISE) else 0)))
    return moves


def units(amount: float) -> int:
    return round(amount * HUNDREDTHS)


def _caught_up(follower: Follower, stored: Stored, street: Street, gone: set[int]) -> Follower:
    """Dealt up to `street`. Players who have left out of turn fold when their turn comes."""
    while (actor := follower.state.actor) in gone or (actor is None and follower.state.street < street):
        if actor is None:
            follower = follower.next_street(parse_cards(stored["boards"][0]))
            follower = follower.knowing(judged(stored), [move for _, move in postflop_moves(stored)])
        else:
            follower = follower.after(FOLDS)
    return follower


def _is_possible(state: State, move: Action) -> bool:
    """A wager of a size that these rules refuse is still judged, as the last decision of its hand."""
    return (
        move.to > state.price if move.to else move.kind == FOLD or (move.kind == CALL) == (state.to_call > 0)
    )
