"""The Lines map: what a player did at each point of a hand, against what the reference does there.

A hand's `line` has three characters for each of the player's decisions: the street, the situation and the
action. Its `marks` have one entry for each, between semicolons: how often in percent the reference folds and
how often it checks or calls with those cards, and the big blinds lost. A decision without a grade has a
blank entry. Both are stored, so the letters must not change.
"""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray

from pycore.grading.constants import ENOUGH_DECISIONS
from pycore.grading.records import is_graded
from pycore.grading.stored import StoredDecision, StoredOption
from pycore.grading.topics import FIRST_IN, LIMP, POSTFLOP_SITUATIONS, PREFLOP_SITUATIONS
from pycore.table.actions import BET, CALL, CHECK, FOLD, RAISE
from pycore.table.streets import STREET_NAMES

STEP = 3  # Characters.
LETTERS = "fcr"  # Fold; check or call; bet or raise.
# A map shows dozens of verdicts at once, so each must stand at 99%, and be large enough to act on.
VERDICT_Z = 2.576
VERDICT_GAP = 0.05
LEAST_SHOWN = 0.01  # An action that the player never took is shown if the reference takes it this often.
TOO_OFTEN, TOO_SELDOM, IN_LINE = "too often", "too seldom", "in line"
# One decision's mark as the fields of a table, with whether the hand goes on, and the loss from there.
MARK_FIELDS = [
    ("graded", "?"),
    ("folds", "u1"),
    ("stays", "u1"),
    ("lost", "<f4"),
    ("goes_on", "?"),
    ("later", "<f4"),
]

_SITUATIONS = dict(zip(ascii_lowercase, PREFLOP_SITUATIONS + POSTFLOP_SITUATIONS, strict=False))
_CODES = {situation: code for code, situation in _SITUATIONS.items()}
_GROUPS = {FOLD: 0, CHECK: 1, CALL: 1, BET: 2, RAISE: 2}


def write_line(decisions: Sequence[StoredDecision]) -> str:
    return "".join(
        [write_step(STREET_NAMES.index(d["street"]), d["situation"], played(d)["action"]) for d in decisions]
    )


def write_step(street: int, situation: str, action: str = "") -> str:
    """Without an action, it starts the step of every action there."""
    return f"{street}{_CODES[situation]}{LETTERS[_GROUPS[action]] if action else ''}"


def write_marks(decisions: Sequence[StoredDecision], losses: Sequence[float]) -> str:
    marks = []
    for decision, loss in zip(decisions, losses, strict=True):
        shares = [0.0, 0.0, 0.0]
        for option in decision["options"]:
            shares[_GROUPS[option["action"]]] += 100 * option["freq"]
        marks.append(f"{shares[0]:.0f},{shares[1]:.0f},{round(loss, 2):g}" * is_graded(decision))
    return ";".join(marks)


def played(decision: StoredDecision) -> StoredOption:
    return next(
        option for option in decision["options"] if option.get("id", option["action"]) == decision["chosen"]
    )


@dataclass
class Branch:
    """One action at one fork. Sums run over the fork's graded decisions, whatever was done in them."""

    count: int = 0  # Hands in which the player took it, graded or not.
    taken: int = 0  # Of those, the graded.
    expected: float = 0  # The sum of the reference's frequencies.
    squares: float = 0  # Of taken (1 or 0) less the reference's frequency.
    lost: float = 0  # Big blinds, by taking it.
    lost_later: float = 0
    goes_on: int = 0  # Hands with a further decision.


@dataclass
class Fork:
    """One situation, after one line."""

    code: str
    count: int = 0
    graded: int = 0
    branches: tuple[Branch, ...] = field(default_factory=lambda: (Branch(), Branch(), Branch()))

    @property
    def street(self) -> str:
        return STREET_NAMES[int(self.code[0])]

    @property
    def situation(self) -> str:
        return _SITUATIONS[self.code[1]]

    @property
    def is_enough(self) -> bool:
        return self.graded >= ENOUGH_DECISIONS

    @property
    def skew(self) -> float:
        """The most that an action's share of the graded decisions differs from its share of all.

        Whether a decision has a grade can hang on what was done, as with a raise of an odd size. That alone
        opens a gap of up to this much between the reference and a player who follows it.
        """
        return max(abs(branch.taken / self.graded - branch.count / self.count) for branch in self.branches)

    @property
    def is_comparable(self) -> bool:
        """Whether the graded decisions, which alone have a reference, can stand for all."""
        return self.graded > 0 and self.skew <= VERDICT_GAP

    @property
    def actions(self) -> tuple[str, str, str]:
        """The branches' names."""
        if self.situation == FIRST_IN:
            return FOLD, "limp", RAISE
        if self.situation == LIMP:
            return FOLD, "check or limp", RAISE
        return (FOLD, CALL, RAISE) if self.situation.startswith("facing") else (FOLD, CHECK, BET)

    def margin(self, branch: Branch) -> float:
        """Of the player's frequency less the reference's, from the spread of that difference by decision.

        One more decision that differs wholly is added, or a short run of agreement would leave no doubt.
        """
        gap = branch.taken - branch.expected
        variance = (branch.squares + 1 - gap * gap / self.graded) / self.graded
        return VERDICT_Z * math.sqrt(max(variance, 0) / self.graded)

    def verdict(self, branch: Branch) -> str | None:
        if not (self.is_enough and self.is_comparable):
            return None
        gap, margin = (branch.taken - branch.expected) / self.graded, self.margin(branch) + self.skew
        if abs(gap) > max(margin, VERDICT_GAP):
            return TOO_OFTEN if gap > 0 else TOO_SELDOM
        return IN_LINE if abs(gap) + margin <= 2 * VERDICT_GAP else None


def describe(step: str) -> str:
    """
    >>> describe("0ar"), describe("1lf")
    ('Preflop, first in: raise', 'Flop, facing a c-bet: fold')
    """
    fork = Fork(step[:2])
    return f"{fork.street.capitalize()}, {fork.situation}: {fork.actions[LETTERS.index(step[2])]}"


@lru_cache(maxsize=4096)
def steps_of(line: str, marks: str) -> list[tuple[str, str, tuple[float, ...]]]:
    """For each decision: the line before it, its own three characters, and its `MARK_FIELDS`."""
    read = [tuple(map(float, mark.split(","))) if mark else (0, 0, 0) for mark in marks.split(";")]
    steps = []
    for depth, mark in enumerate(marks.split(";") if line else ()):
        place, later = depth * STEP, read[depth + 1 :]
        fields = (bool(mark), *read[depth], bool(later), sum([lost for _, _, lost in later]))
        steps.append((line[:place], line[place : place + STEP], fields))
    return steps


def forks(steps: Mapping[str, NDArray[np.void]]) -> list[Fork]:
    """The decisions that follow one line, the most frequent first. `steps` has the marks of each."""
    found: dict[str, Fork] = {}
    for step, marks in steps.items():
        _add(found.setdefault(step[:2], Fork(step[:2])), LETTERS.index(step[2]), marks)
    return sorted(found.values(), key=lambda fork: (-fork.count, fork.code))


def _add(fork: Fork, group: int, marks: NDArray[np.void]) -> None:
    branch, graded = fork.branches[group], marks["graded"]
    branch.count, branch.taken = len(marks), int(graded.sum())
    branch.lost, branch.lost_later = (float(marks[name].sum(dtype=np.float64)) for name in ("lost", "later"))
    branch.goes_on = int(marks["goes_on"].sum())
    fork.count += branch.count
    fork.graded += branch.taken
    folds, stays = (marks[name][graded] / 100 for name in ("folds", "stays"))
    for index, shares in enumerate((folds, stays, np.maximum(1 - folds - stays, 0))):
        fork.branches[index].expected += float(shares.sum())
        fork.branches[index].squares += float((((index == group) - shares) ** 2).sum())
