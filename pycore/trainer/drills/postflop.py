"""The drills that start in a heads-up pot after the flop."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from random import Random

from pycore.cards.deck import Card
from pycore.grading import topics
from pycore.postflop.views import Source
from pycore.steps import Steps
from pycore.strategy.follower import Follower
from pycore.table.actions import BET, FOLD, RAISE
from pycore.table.streets import FLOP, Street, street_of
from pycore.text.formats import short
from pycore.trainer.dealing import RARE_MOVE, RAREST_MOVE, complete_board, walk, walk_to_street
from pycore.trainer.drills.drill import ATTEMPTS, Drill
from pycore.trainer.flops import deal_flop
from pycore.trainer.games import GivenGame, game_title, hand_at
from pycore.trainer.hand import TrainerHand
from pycore.trainer.pots import HeadsUpPot
from pycore.trainer.situations import UNOPENED, situations_met

_USUAL_ATTEMPTS = 8


@dataclass(frozen=True)
class Postflop(Drill):
    pots: Sequence[HeadsUpPot]  # The library's come up alike, and a given game's as often as at its table.
    street: Street = FLOP
    in_position: bool | None = None
    situation: str = ""
    texture: str = ""
    mix: str = "mixed"  # Of the library's flops and the engine's.
    given: GivenGame | None = None
    rare: float = RARE_MOVE
    name = "postflop"

    def set_up(self, random: Random) -> Steps[TrainerHand]:
        """Some situations, such as facing a lead on an ace-high flop, follow only moves that are rare."""
        attempts = [self] * _USUAL_ATTEMPTS + [replace(self, rare=RAREST_MOVE)] * ATTEMPTS
        return (yield from self.first_of(attempts, random))

    def attempt(self, random: Random) -> Steps[TrainerHand | None]:
        pots = [
            pot for pot in self.pots if self._players(pot) and self.situation in ("", *self._situations(pot))
        ]
        if not pots:
            return None
        (pot,) = random.choices(pots, [pot.chance for pot in pots]) if self.given else [random.choice(pots)]
        runout = complete_board(random, deal_flop(random, pot.library_name, self.texture, self.mix))
        hand = hand_at(pot.end, is_given=self.given is not None).next_street(runout)
        players = self._players(pot)
        in_position = None if len(players) == 2 else bool(players[0])
        return (
            yield from _from_street(hand, random, runout, self.street, in_position, self.situation, self.rare)
        )

    def situations(self) -> set[str]:
        """Those that can be dealt."""
        return {situation for pot in self.pots for situation in self._situations(pot)}

    def _players(self, pot: HeadsUpPot) -> list[int]:
        """Whose seats the player may take. 0 is out of position."""
        styled = dict(pot.end.game.styles)
        return [
            player
            for player, seat in enumerate(pot.end.live)
            if self.in_position in (None, bool(player)) and seat not in styled
        ]

    def _situations(self, pot: HeadsUpPot) -> set[str]:
        met = (situations_met(pot.aggressor, self.street, player) for player in self._players(pot))
        return {situation for own in met for situation in own}

    def title(self, hand: TrainerHand) -> str:
        if self.given:
            return game_title(self.given.game, "Postflop")
        preflop = [(player, kind) for street, player, kind, _ in hand.rows if not street]
        raises = sum(kind == RAISE for _, kind in preflop)
        seats = [seat for player, seat in enumerate(hand.positions) if (player, FOLD) not in preflop]
        depth = short(hand.opening["players"][0]["stack"])
        return f"{seats[1]} v {seats[0]}, {'3-bet pot, ' * (raises > 1)}{depth} bb"


@dataclass(frozen=True)
class Solved(Drill):
    """A spot of the solver page."""

    solution: Source
    seats: Sequence[str]
    big_blind: float  # In the spot's chips.
    in_position: bool | None = None
    notes: tuple[str, ...] = ()
    name = "solved"

    def attempt(self, random: Random) -> Steps[TrainerHand | None]:
        # Imported here, so that the drills before the flop start without the postflop sources.
        from pycore.strategy.sources.given import given_setup, given_source

        spot = self.solution.spot
        street = street_of(spot.board)
        players = [{"name": "", "position": s, "stack": spot.menu.stack / self.big_blind} for s in self.seats]
        opening = {"players": players, "pot": spot.pot / self.big_blind, "street": street}
        setup = given_setup(self.solution, self.big_blind)
        hand = TrainerHand(Follower.start(setup, given_source(self.solution), spot.board), opening, ())
        return (yield from _from_street(hand, random, spot.board, street, self.in_position))

    def title(self, hand: TrainerHand) -> str:
        return "Your solved spot"


def _from_street(
    hand: TrainerHand,
    random: Random,
    runout: Sequence[Card],
    street: int,
    in_position: bool | None,
    situation: str = "",
    rare: float = RARE_MOVE,
) -> Steps[TrainerHand | None]:
    """A heads-up pot played on to the player's first decision of that kind on that street."""
    players = both = list(hand.state.live)
    if in_position is not None:
        players = [players[in_position]]
    elif not situation:
        players = [random.choice(players)]

    def arrived(at: TrainerHand) -> bool:
        return at.state.actor in players and situation in ("", at.situation)

    def suits(closed: TrainerHand) -> bool:
        """Who bet last on the street before decides what an unopened pot is called."""
        wagers = [
            player for on, player, kind, _ in closed.rows if on == closed.street and kind in (BET, RAISE)
        ]
        bettor = wagers[-1] if wagers else None
        if situation == topics.BARREL:
            return bettor in players
        return situation not in UNOPENED or bettor != both[UNOPENED.index(situation)]

    start = yield from walk_to_street(hand, random, street, runout, suits, rare)
    return start and (yield from walk(start, random, arrived, rare))
