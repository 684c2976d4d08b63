"""What a reason may say. Shares run from 0 to 1, and amounts are in big blinds.

A share of the opponents' hands leaves out those that the player's own cards rule out. After the flop a hand
is better or worse by what it has made so far; before it, by its equity.
"""

from dataclasses import dataclass
from typing import Literal

from pycore.grading.decision import Option

Names = tuple[str, ...]  # Examples: kinds of hand after the flop, and classes such as AKo before it.
Stake = Literal["chips", "rake", "prizes", "bounties"]  # What sets the price of a call.
Outlook = Literal["gains", "close", "loses"]  # A call, beside a fold.
Purpose = Literal["value", "bluff", "protection", ""]  # Of a bet, if it has a plain one.


@dataclass(frozen=True)
class Price:
    """What a call needs, and what it has. Its `worth` is the equity that its EV comes to."""

    outlook: Outlook
    needed: float
    in_chips: float  # What it would need without the stake.
    stake: Stake
    equity: float  # Against whoever bet last or, in a multiway pot after the flop, against all.
    worth: float | None  # None where it is the equity, since the call ends the betting.
    faces_all_in: bool
    in_position: bool
    behind: int  # Other players who have yet to act.
    callers: int  # Other players who are in already.
    draw: str  # A key of DRAWS, or "".


@dataclass(frozen=True)
class Return:
    """What a call costs and what it gets back, where no one equity accounts for that."""

    outlook: Outlook
    cost: float
    back: float


@dataclass(frozen=True)
class Ranks:
    """Where the hand stands in the betting range. A side has no examples if the other tells the story."""

    ahead: float
    behind: float
    worse: Names
    better: Names


@dataclass(frozen=True)
class Dominated:
    """Before the flop: hands that have one of the player's two ranks, with a better kicker."""

    option: Option | None  # The raise that they continue against. Without one, they are the raiser's.
    share: float
    hands: Names


@dataclass(frozen=True)
class Outs:
    """For a call with a hand that is mostly behind: the cards that complete its draw."""

    draw: str
    outs: int


@dataclass(frozen=True)
class Value:
    """For a bet: the hands that continue are mostly worse."""

    option: Option
    worse: float  # Of those that continue.
    equity: float  # Against them all.
    hands: Names


@dataclass(frozen=True)
class Bluff:
    """For a bet: better hands fold."""

    option: Option
    folds: float
    hands: Names  # Better ones that fold.
    equity: float | None  # Against those that continue, while there are cards to come.
    draw: str


@dataclass(frozen=True)
class Denial:
    """For a bet: the hands that fold are worse, but could have won."""

    option: Option
    folds: float
    denied: float  # Their equity.


@dataclass(frozen=True)
class Steal:
    """For a bet: how often it takes the pot at once, and what it has otherwise."""

    option: Option
    folds: float
    equity: float | None  # Against those that continue, if any do.
    draw: str = ""


@dataclass(frozen=True)
class FoldsWorse:
    """Against a bet: it drives out the hands that would pay."""

    option: Option
    share: float  # Of the worse hands.


@dataclass(frozen=True)
class IntoBetter:
    """Against a bet: it is behind the hands that continue."""

    option: Option
    folds: float
    better_fold: float | None  # Of the better hands, if that is few.
    equity: float
    hands: Names  # Better ones that continue.


@dataclass(frozen=True)
class FewFolds:
    """Against a bluff: it gets fewer folds than one with no equity needs."""

    option: Option
    folds: float
    needed: float
    equity: float | None  # Against those that continue, while there are cards to come.


@dataclass(frozen=True)
class Crowd:
    """Against entering the pot: how often someone behind plays on."""

    option: Option
    behind: int
    plays_on: float
    equity: float  # Against the first of them.


@dataclass(frozen=True)
class Risk:
    """A bet's size beside the pot, and how often it must win at once if it has no equity."""

    option: Option
    risk: float
    pot: float
    needed: float


@dataclass(frozen=True)
class Size:
    """Why one size and not the other. For `value` the shares are worse hands that continue, else folds."""

    option: Option
    other: Option
    value: bool
    share: float
    other_share: float
    times: float  # What the other size risks, over this one's risk.


@dataclass(frozen=True)
class Induces:
    """For a check: the opponent bets after it, and largely with worse hands."""

    bets: float
    worse: float  # Of those bets.


@dataclass(frozen=True)
class Showdown:
    """For a check: what the hand has against the opponent's range."""

    made: str  # A key of MADE.
    ahead: float  # The share of that range that it beats now.
    equity: float
    draw: str
    closes: bool  # The check ends the street.


@dataclass(frozen=True)
class Blocker:
    """How the player's own cards change the chance of `what`."""

    what: Literal["folds", "wins"]  # That a bet gets a fold, or that a river call wins.
    share: float
    unblocked: float  # The same with the opponent's whole range.
    hands: Names  # Those that the cards remove most of, on the side that explains the change.


@dataclass(frozen=True)
class Pressure:
    """A bubble factor: the prize money that an all-in can lose, over what it can win."""

    seat: str  # The opponent's.
    is_own: bool  # The player's against that seat, or else that seat's against the player.
    factor: float


@dataclass(frozen=True)
class Opening:
    """How much of its range the seat plays, and what the hand makes by an option."""

    option: Option
    plays: float
    ev: float


@dataclass(frozen=True)
class Mix:
    """The solution plays both, and they are worth about the same."""

    option: Option
    other: Option
    purpose: Purpose  # Of the other.


@dataclass(frozen=True)
class Margin:
    """How far an option falls short of the best."""

    option: Option
    best: Option
    loss: float
    is_slight: bool  # Too little for a mistake.
    purpose: Purpose  # Of the best, if that bets and this does not.


@dataclass(frozen=True)
class Equity:
    """Against the opponent's range, beside the best play. It is all that a record alone may tell."""

    equity: float
    option: Option


@dataclass(frozen=True)
class Guess:
    """What a rule of thumb went by."""

    equity: float
    opponents: int
    needed: float | None  # By a call, if there is a bet.


@dataclass(frozen=True)
class Odds:
    """The pot odds alone."""

    cost: float
    pot: float
    needed: float


@dataclass(frozen=True)
class Standing:
    """The share of all possible hands that the player's beats now."""

    made: str
    ahead: float
    draw: str


Claim = (
    Price | Return | Ranks | Dominated | Outs | Value | Bluff | Denial | Steal | FoldsWorse | IntoBetter
    | FewFolds | Crowd | Risk | Size | Induces | Showdown | Blocker | Pressure | Opening | Mix | Margin
    | Equity | Guess | Odds | Standing
)  # fmt: skip
