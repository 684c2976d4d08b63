"""A hand of the course, and the six-seat table that it is played at."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from pycore.cards.deck import Card, format_cards
from pycore.lessons.hands import Board, Hand
from pycore.lessons.questions import Question
from pycore.lessons.view import Block
from pycore.table.actions import CALLS, FOLDS, RAISE, Action
from pycore.table.betting import State
from pycore.table.record import ActionRow, HandRecord, RecordedPlayer
from pycore.table.scenes import Scene, scenes
from pycore.table.seats import SIX_MAX, positions
from pycore.table.streets import PREFLOP
from pycore.table.table import Table
from pycore.text.formats import short

STACK = 100
OPEN = 2.5
SEAT_WORDS = {
    "LJ": "lojack",
    "HJ": "hijack",
    "CO": "cutoff",
    "BTN": "button",
    "SB": "small blind",
    "BB": "big blind",
}
_SEATS = positions(len(SIX_MAX))  # From the button's left.


@dataclass(frozen=True)
class CourseHand:
    question: Question
    scene: Scene | None = None
    cards: Mapping[str, Sequence[Card]] = field(default_factory=dict)  # Laid out by name, without a table.
    blocks: Sequence[Block] = ()  # Shown with the answer.


@dataclass(frozen=True)
class Moment:
    """A hand so far, played by the rules of betting."""

    state: State
    rows: tuple[ActionRow, ...]

    @staticmethod
    def start(stacks: Mapping[str, float] | None = None) -> "Moment":
        """`stacks` has those that are not `STACK`, by seat."""
        table = Table.regular([(stacks or {}).get(seat, STACK) for seat in SIX_MAX], 0.5, 1).from_button()
        posts = tuple((PREFLOP, player, kind, amount) for kind, player, amount in table.posts())
        return Moment(State.start(table), posts)

    @property
    def seat(self) -> str:
        """The one to act."""
        return _SEATS[self.state.player]

    def after(self, *actions: Action) -> "Moment":
        """The next street begins once one is over."""
        state, rows = self.state, list(self.rows)
        for action in actions:
            player, later = state.player, state.after(action)
            rows.append((state.street, player, action.kind, later.bets[player] - state.bets[player]))
            state = later.next_street() if later.actor is None else later
        return Moment(state, tuple(rows))

    def folded_to(self, seat: str) -> "Moment":
        return self if self.seat == seat else self.after(FOLDS).folded_to(seat)

    def raised_and_called(self, raiser: str, caller: str) -> "Moment":
        """On the flop, with all the others gone."""
        moment = self.folded_to(raiser).after(Action(RAISE, OPEN)).folded_to(caller).after(CALLS)
        while moment.state.street == PREFLOP:
            moment = moment.after(FOLDS)
        return moment

    def scene(self, hero: str, cards: Mapping[str, Hand], board: Board = (), waits: bool = True) -> Scene:
        """`cards` are face up, by seat. Unless it `waits`, the table does not show whose turn it is."""
        players: list[RecordedPlayer] = [{"name": "", "stack": stack} for stack in self.state.table.stacks]
        record: HandRecord = {
            "version": 1,
            "site": "",
            "big_blind": 1,
            "hero": _SEATS.index(hero),
            "players": players,
            "actions": list(self.rows),
            "boards": [format_cards(board)],
            "over": False,
        }
        scene = scenes(record, self.state.actor if waits else None)[-1]
        for seat, held in cards.items():
            scene["seats"][_SEATS.index(seat)]["cards"] = format_cards(held)
        return scene


def seat_words(seat: str) -> str:
    """
    >>> seat_words("CO")
    'the cutoff (CO)'
    """
    return f"the {SEAT_WORDS[seat]} ({seat})"


def result_words(ev: float) -> str:
    """
    >>> result_words(-0.256)
    'loses 0.26 bb'
    """
    return f"{'wins' if ev >= 0 else 'loses'} {short(abs(ev))} bb"
