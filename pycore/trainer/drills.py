"""The drills. Each sets up a hand, without cards, at the player's first decision."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from random import Random

from pycore.cards.deck import Card
from pycore.errors import InputError
from pycore.formats import short
from pycore.grading.follower import Follower
from pycore.grading.pots import shelf
from pycore.grading.turn import Move
from pycore.postflop.views import Source
from pycore.preflop import lines
from pycore.preflop.catalogue import catalogue
from pycore.preflop.charts import load_solution
from pycore.preflop.game import GAMES, Spot
from pycore.scenes import BOARD_SIZES
from pycore.tournament.pushfold.solution import Solution
from pycore.trainer.dealing import Steps, complete_board, range_advice, walk, walk_to_street
from pycore.trainer.flops import deal_flop
from pycore.trainer.hand import BIG_BLIND, Hand, Json, Row, posted, seated

RARE_CHART = 1e-4  # A chart that fewer deals reach is not dealt.
_ATTEMPTS = 30
_PAYOUTS_TOLD = 9
_BARREN = "The solution hardly ever gets to such a decision. Try another seat, street or situation."


class Drill(ABC):
    name: str  # What History files its hands under.
    preflop_only = False
    held: tuple[Card, ...] = ()  # The player's cards, if they are given.
    notes: tuple[str, ...] = ()  # For the player, beside every hand.
    calculator: Json | None = None  # The push/fold calculator's request, which each decision then stores.

    @abstractmethod
    def attempt(self, random: Random) -> Steps[Hand | None]:
        """None if this line, or this seat, has no such decision."""

    @abstractmethod
    def title(self, hand: Hand) -> str: ...

    def stakes(self, hand: Hand) -> list[str]:
        """What the player must know to decide, and the table does not show."""
        prizes, told = hand.follower.start.prizes, []
        if prizes.payouts:
            more = " / …" * (len(prizes.payouts) > _PAYOUTS_TOLD)
            told.append(f"Prizes {' / '.join(map(short, prizes.payouts[:_PAYOUTS_TOLD]))}{more}")
        if prizes.field:
            told.append(f"{len(prizes.field)} more at other tables")
        if ante := max(hand.follower.start.antes):
            told.append(f"Ante {ante / hand.big_blind:.3g} bb")
        if "pot" not in hand.opening and (dead := max(hand.follower.start.dead)):
            told.append(f"Big-blind ante {dead / hand.big_blind:.3g} bb")
        return told

    def set_up(self, random: Random) -> Steps[Hand]:
        for _ in range(_ATTEMPTS):
            if hand := (yield from self.attempt(random)):
                return hand
        raise InputError(_BARREN)


@dataclass(frozen=True)
class FullHands(Drill):
    depth: int
    seat: str = ""
    name = "full"

    def attempt(self, random: Random) -> Steps[Hand | None]:
        return (yield from _first_turn(six_max(self.depth), random, self.seat))

    def title(self, hand: Hand) -> str:
        return f"Full hands, {self.depth} bb"


@dataclass(frozen=True)
class Preflop(Drill):
    depths: Sequence[int]
    seat: str = ""
    situation: str = ""
    name = "preflop"
    preflop_only = True

    def attempt(self, random: Random) -> Steps[Hand | None]:
        yield from ()
        depth = random.choice(self.depths)
        charts = [
            (spot, chance)
            for spot, situation, chance in _charts(depth)
            if self.seat in ("", spot.game.seats[spot.seat]) and self.situation in ("", situation)
        ]
        if not charts:
            return None
        # The root brings up 3-bet and 4-bet pots often enough to learn them.
        spots = random.choices([spot for spot, _ in charts], [math.sqrt(chance) for _, chance in charts])
        return _follow(spots[0])

    def title(self, hand: Hand) -> str:
        return f"Preflop, {short(hand.opening['players'][0]['stack'])} bb"


@dataclass(frozen=True)
class Postflop(Drill):
    spots: Sequence[str]
    street: int = 1  # The flop.
    in_position: bool | None = None
    situation: str = ""
    texture: str = ""
    mix: str = "mixed"  # Of the library's flops and the engine's.
    name = "postflop"

    def attempt(self, random: Random) -> Steps[Hand | None]:
        spot = shelf.spot(random.choice(self.spots))
        flop = deal_flop(random, spot.name, self.texture, self.mix)
        runout = complete_board(random, flop)
        hand = _follow(lines.follow(GAMES[spot.depth], spot.line)).next_street(runout)
        return (yield from _from_street(hand, random, runout, self.street, self.in_position, self.situation))

    def title(self, hand: Hand) -> str:
        preflop = [(player, kind) for street, player, kind, _ in hand.rows if not street]
        raises = sum(kind == "raise" for _, kind in preflop)
        seats = [seat for player, seat in enumerate(hand.positions) if (player, "fold") not in preflop]
        depth = short(hand.opening["players"][0]["stack"])
        return f"{seats[1]} v {seats[0]}, {'3-bet pot, ' * (raises > 1)}{depth} bb"


@dataclass(frozen=True)
class PushFold(Drill):
    solution: Solution
    seat: str = ""
    situation: str = ""
    notes: tuple[str, ...] = ()
    calculator: Json | None = None
    name = "pushfold"
    preflop_only = True

    def attempt(self, random: Random) -> Steps[Hand | None]:
        game = self.solution.game
        order = [1, 0] if game.seats == 2 else range(-2, game.seats - 2)  # From the button's left.
        stacks = [game.stacks[seat] / game.bb for seat in order]
        table = posted(stacks, game.sb / game.bb, game.ante / game.bb, game.bb_ante / game.bb)
        prizes = replace(game.prizes, field=tuple(stack * BIG_BLIND / game.bb for stack in game.prizes.field))
        follower = Follower(table, tournament=True, prizes=prizes, push_fold=self.solution)
        hand = seated(follower, [game.names[seat] for seat in order])
        return (yield from _first_turn(hand, random, self.seat, self.situation))

    def title(self, hand: Hand) -> str:
        game = self.solution.game
        return f"Push/fold, {game.seats} players, {'ICM' if game.prizes.payouts else 'chip EV'}"

    def stakes(self, hand: Hand) -> list[str]:
        locked = bool(self.calculator and self.calculator.get("locks"))
        return (
            super().stakes(hand)
            + ["Bounties"] * bool(self.solution.game.bounties)
            + ["Locked ranges"] * locked
        )


@dataclass(frozen=True)
class Solved(Drill):
    """A spot of the solver page."""

    solution: Source
    seats: Sequence[str]
    big_blind: float  # In the spot's chips.
    in_position: bool | None = None
    notes: tuple[str, ...] = ()
    name = "solved"

    def attempt(self, random: Random) -> Steps[Hand | None]:
        spot = self.solution.spot
        street = BOARD_SIZES.index(len(spot.board))
        players = [
            {"name": "", "position": s, "stack": spot.betting.stack / self.big_blind} for s in self.seats
        ]
        opening = {"players": players, "pot": spot.pot / self.big_blind, "street": street}
        hand = Hand(Follower.of_solution(self.solution, self.big_blind), opening, ())
        return (yield from _from_street(hand, random, spot.board, street, self.in_position))

    def title(self, hand: Hand) -> str:
        return "Your solved spot"


@dataclass(frozen=True)
class Again(Drill):
    """One decision of a stored hand, imported or the trainer's, with its table, board and line."""

    follower: Follower  # Just before the decision.
    record: Json
    decision: Json
    at: int  # The decision's index in the record's actions.
    name: str = "full"
    preflop_only: bool = False
    held: tuple[Card, ...] = ()
    calculator: Json | None = None

    def attempt(self, random: Random) -> Steps[Hand | None]:
        yield from ()
        try:
            return Hand(self.follower, *self._so_far())
        except (LookupError, TypeError, ArithmeticError):
            raise InputError("That hand is damaged, and cannot be dealt again.", "record") from None

    def _so_far(self) -> tuple[Json, tuple[Row, ...]]:
        unit = self.record["big_blind"]
        players = [
            {key: player[key] for key in player.keys() & {"position"}}
            | {"name": "", "stack": player["stack"] / unit}
            for player in self.record["players"]
        ]
        opening = {key: self.record[key] for key in self.record.keys() & {"pot", "street"}}
        rows = [(*row[:3], row[3] / unit) for row in self.record["actions"][: self.at]]
        return opening | {"players": players}, tuple(rows)

    def title(self, hand: Hand) -> str:
        return f"Again: {self.decision['street']}, {self.decision['situation']}"


def six_max(depth: int) -> Hand:
    game = GAMES[depth]
    follower = Follower(posted([depth] * game.players, ante=game.ante), push_fold=False)
    return seated(follower, game.seats[-2:] + game.seats[:-2])


@cache
def _charts(depth: int) -> list[tuple[Spot, str, float]]:
    """Each decision that has a chart, with its situation and the chance that a deal gets there."""
    solution = load_solution(depth)
    found = [(chart.spot, solution.node(chart.spot).chance) for chart in catalogue(GAMES[depth])]
    return [(spot, lines.situation(spot), chance) for spot, chance in found if chance >= RARE_CHART]


def _follow(spot: Spot) -> Hand:
    hand = six_max(int(spot.game.stack))
    for move in spot.history:
        is_raise = move in spot.raises
        hand = hand.after(Move("raise", round(move.to * BIG_BLIND)) if is_raise else Move(move.action))
    return hand


def _first_turn(hand: Hand, random: Random, seat: str, situation: str = "") -> Steps[Hand | None]:
    seats = hand.positions
    hero = seats.index(seat) if seat else random.randrange(len(seats))
    found = yield from walk(hand, random, lambda at: at.table.actor == hero)
    if found is None or situation not in ("", found.follower.situation):
        return None
    return None if (yield from range_advice(found)).strategy is None else found


def _from_street(
    hand: Hand,
    random: Random,
    runout: Sequence[Card],
    street: int,
    in_position: bool | None,
    situation: str = "",
) -> Steps[Hand | None]:
    """A heads-up pot played on to the player's first decision of that kind on that street."""
    players = [player for player, out in enumerate(hand.table.folded) if not out]
    if in_position is not None:
        players = [players[in_position]]
    elif not situation:
        players = [random.choice(players)]

    def arrived(at: Hand) -> bool:
        return at.table.actor in players and situation in ("", at.follower.situation)

    start = yield from walk_to_street(hand, random, street, runout)
    return start and (yield from walk(start, random, arrived))
