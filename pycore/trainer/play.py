"""Playing a dealt hand. The seed fixes the cards, the dice and each opponent's choices."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from random import Random

from pycore.cards.combos import COMBO_INDEX
from pycore.cards.deck import Card
from pycore.errors import InputError, quoted
from pycore.grading.constants import DICE_SIDES
from pycore.grading.decision import SOLVED
from pycore.grading.stored import StoredDecision
from pycore.steps import Steps
from pycore.strategy.advice import Advice
from pycore.strategy.strategy import Strategy, Uncovered
from pycore.table.actions import Action
from pycore.trainer.dealing import deal_cards
from pycore.trainer.difficulty import standard_hands
from pycore.trainer.drills import Drill
from pycore.trainer.hand import TrainerHand

WATCH = "watch"  # The one choice of a player who has folded: to see one more street.

_DEALS = 60  # A hand in which every decision of the player's is locked is dealt again.
_ANY_CARDS = 40  # So many of them may look for Standard's first decision on any street.
_AGAINST_A_LEAK = (
    "Graded against the best reply to the opponents' leak, and not against the usual chart.",
    "The ranges are those that the leak brings to the flop. From there on, the opponent plays soundly.",
)


@dataclass(frozen=True)
class Play:
    drill: Drill
    seed: int
    standard: bool = False
    dice: bool = False
    once: bool = False  # The hand stops after the player's first decision.
    reach: Callable[[TrainerHand], None] = lambda _: None  # Is told of each turn before that is solved.

    def deal(self) -> Steps[TrainerHand]:
        """The hand at the player's first decision."""
        random = self._random("deal")
        for tried in range(_DEALS):
            # Picking the cards for a close first decision would keep every strong hand from the flop.
            skips = self.standard and self.drill.any_first_decision and tried < _ANY_CARDS
            hand = yield from self.drill.set_up(random)
            hand = yield from deal_cards(hand, random, self.standard and not skips, self.drill.held)
            hand = yield from self._play_on(hand, skips, f" {tried}" * bool(tried))
            if hand.state.actor == hand.hero and (not skips or self.advice(hand).source in SOLVED):
                return hand
        raise InputError("The locks leave that seat next to nothing to decide. Unlock one, or change seats.")

    def choose(self, hand: TrainerHand, option: str) -> Steps[TrainerHand]:
        """The hand at the player's next decision, or at its end."""
        if option == WATCH and hand.can_be_watched:
            return (yield from self._watch(hand))
        hand = hand.after(self.move(hand, option))
        return hand if self.once else (yield from self._play_on(hand, self.standard))

    def _play_on(self, hand: TrainerHand, skips: bool, attempt: str = "") -> Steps[TrainerHand]:
        """Plays for the opponents, and for the player at a locked decision or, if it `skips`, a clear one."""
        while not hand.state.is_over and hand.hero in hand.state.live:
            actor = hand.state.actor
            if actor is None and self.drill.preflop_only:
                break
            if actor is None:
                hand = hand.next_street(hand.runout)
                continue
            move, is_locked = yield from self._solutions_move(hand, attempt)
            if actor == hand.hero and not is_locked:
                if not (skips and self._is_clear(hand)):
                    break
                hand = replace(hand, skipped=(*hand.skipped, len(hand.rows)))
            hand = hand.after(move)
        return hand

    def _watch(self, hand: TrainerHand) -> Steps[TrainerHand]:
        """To the end of this street's betting or, if it has ended, of the next's."""
        if hand.state.actor is None:
            hand = hand.next_street(hand.runout)
        while hand.state.actor is not None:
            move, _ = yield from self._solutions_move(hand)
            hand = hand.after(move)
        return hand

    def _solutions_move(self, hand: TrainerHand, attempt: str = "") -> Steps[tuple[Action, bool]]:
        """For the cards of the player to act, and whether a lock gave it."""
        self.reach(hand)
        strategy = yield from hand.follower.strategy()
        cards, random = hand.cards[hand.state.player], self._random(f"move {len(hand.rows)}{attempt}")
        locked = _locked_move(strategy, cards, random)
        return locked or hand.follower.advice(cards).sample(random), bool(locked)

    def _is_clear(self, hand: TrainerHand) -> bool:
        """Without a solution nothing is, and the player decides."""
        advice = self.advice(hand)
        picked = standard_hands(advice, hand.state.pot / hand.big_blind, hand.street)
        return advice.source in SOLVED and not picked[COMBO_INDEX[hand.cards[hand.hero]]]

    def advice(self, hand: TrainerHand) -> Advice:
        return hand.follower.advice(hand.cards[hand.hero])

    def move(self, hand: TrainerHand, option: str) -> Action:
        if hand.state.actor != hand.hero:
            raise InputError(f"The hand is over before {quoted(option)}.", "choices")
        advice = self.advice(hand)
        moves = {offered.id: move for offered, move in zip(advice.options, advice.moves, strict=True)}
        if option not in moves:
            raise InputError(f"{quoted(option)} is not one of {', '.join(moves)}.", "choices")
        return moves[option]

    def roll(self, hand: TrainerHand) -> int | None:
        """The dice are for a solution's mixed options, so they rest where there is none."""
        advice = self.advice(hand)
        if not self.dice or advice.source not in SOLVED:
            return None
        return self._random(f"dice {len(hand.rows)}").randint(1, DICE_SIDES)

    def decision(self, hand: TrainerHand, option: str) -> StoredDecision:
        """The record of choosing that option."""
        record = hand.follower.record(hand.cards[hand.hero], self.move(hand, option), self.roll(hand))
        if self.drill.calculator:
            record["calculator"] = self.drill.calculator
        if given := self.drill.given:
            record["game"] = given.fields
            if given.game.styles and record["source"] in SOLVED:
                record["notes"] = [*record.get("notes", ()), _AGAINST_A_LEAK[bool(hand.board)]]
        record["seat"] = hand.opening["players"][hand.hero].get("position", record["seat"])
        return record

    def _random(self, purpose: str) -> Random:
        return Random(f"{self.seed} {purpose}")


def _locked_move(strategy: Strategy | Uncovered, cards: Sequence[Card], random: Random) -> Action | None:
    if (
        not isinstance(strategy, Strategy)
        or strategy.locked is None
        or not strategy.locked[column := strategy.column(cards)]
    ):
        return None
    return random.choices(strategy.moves, strategy.freq[:, column].tolist())[0]
