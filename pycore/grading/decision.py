"""One decision: what a reference says of each option, and which one the player took."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from pycore.errors import InputError, quoted
from pycore.grading.constants import FREQUENCY_SLACK, ROUNDING, SCORE_TIE, SOURCES
from pycore.table.actions import BET, DECISIONS, FOLD

SOLVED = ("exact", "engine", "estimate", "chart")  # The sources whose grades and losses count.


@dataclass(frozen=True)
class Option:
    action: str
    freq: float  # From 0 to 1.
    ev: float | None = None  # Big blinds, with folding worth 0.
    id: str = ""  # The action, unless given.
    size: float | None = None

    def __post_init__(self) -> None:
        if self.action not in DECISIONS:
            raise InputError(f"{quoted(self.action)} is not one of {', '.join(DECISIONS)}.", "options")
        if not self.id:
            object.__setattr__(self, "id", self.action)
        if not -ROUNDING <= self.freq <= 1 + FREQUENCY_SLACK:
            raise InputError(f"The frequency of {quoted(self.id)} must be from 0 to 100%.", "options")
        if self.ev is not None and not math.isfinite(self.ev):
            raise InputError(f"The EV of {quoted(self.id)} is not a number.", "options")


@dataclass(frozen=True)
class Decision:
    pot: float  # Big blinds, before the decision.
    options: tuple[Option, ...]
    chosen: str  # An option's id.
    dice: str | None = None  # The id of the option that the dice chose, if they were on.
    source: str = "exact"  # A key of SOURCES.
    source_loss: float | None = None  # The engine's measured loss, as a share of the pot.
    off_tree: bool = False

    def __post_init__(self) -> None:
        if not 0 < self.pot < math.inf:
            raise InputError(f"The pot must be more than 0, not {self.pot:g}.", "pot")
        if self.source not in SOURCES:
            raise InputError(
                f"The source {quoted(self.source)} is not one of {', '.join(SOURCES)}.", "source"
            )
        if not self.options:
            raise InputError("The decision has no options.", "options")
        ids: set[str] = set()
        for option in self.options:
            if option.id in ids:
                raise InputError(f"Two options are named {quoted(option.id)}. Give each an id.", "options")
            ids.add(option.id)
        for field, name in [("chosen", self.chosen), ("dice", self.dice)]:
            if name is not None and name not in ids:
                offered = quoted(", ".join(option.id for option in self.options), 80)
                raise InputError(f"{field.capitalize()}: {quoted(name)} is not one of {offered}.", field)
        total = sum(option.freq for option in self.options)
        # Off the tree or without a source a hand has no strategy, so its frequencies may all be zero.
        if abs(total - 1) > FREQUENCY_SLACK + ROUNDING and not self.off_tree and self.source != "none":
            raise InputError(f"The frequencies add up to {100 * total:.4g}%, not 100%.", "options")

    @cached_property
    def played(self) -> Option:
        return next(option for option in self.options if option.id == self.chosen)

    @cached_property
    def top_freq(self) -> float:
        return max(option.freq for option in self.options)

    @cached_property
    def evs(self) -> dict[str, float] | None:
        """Each option's EV by id, or None unless the reference values them all. A fold needs no figure."""
        if self.source not in SOLVED or all(option.ev is None for option in self.options):
            return None
        if any(option.ev is None and option.action != FOLD for option in self.options):
            return None
        return {option.id: option.ev or 0.0 for option in self.options}

    @cached_property
    def ev_loss(self) -> float | None:
        """The best EV less the chosen one's, in big blinds."""
        evs = self.evs
        return None if evs is None else max(evs.values()) - evs[self.chosen]

    @cached_property
    def loss(self) -> float | None:
        """The EV loss as a share of the pot."""
        ev_loss = self.ev_loss
        return None if ev_loss is None else ev_loss / self.pot


def by_ev(pot: float, evs: Mapping[str, float], chosen: str, source: str = "exact") -> Decision:
    """A decision whose reference plays its best options equally often. An id starts with its action, or bets.

    >>> by_ev(10, {"fold": 0, "call": 1.5}, "fold").loss
    0.15
    """
    top = max(evs.values())
    # The move score follows the frequency within a tie, and would give 0 to an option that loses a hair.
    best = [name for name, ev in evs.items() if top - ev <= (SCORE_TIE + ROUNDING) * abs(pot)]
    options = []
    for name, ev in evs.items():
        word = name.partition(" ")[0].lower()
        options.append(Option(word if word in DECISIONS else BET, (name in best) / len(best), ev, name))
    return Decision(pot, tuple(options), chosen, source=source)
