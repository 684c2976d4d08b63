"""The few figures of a reviewed hand that lists and reports read. They are stored with the hand."""

from typing import NotRequired, TypedDict

from pycore.grading import constants as c
from pycore.grading.grades import rule_for
from pycore.grading.records import decision_of, is_graded
from pycore.grading.scales import serving_scale
from pycore.grading.stored import StoredDecision
from pycore.grading.topics import concepts_of
from pycore.hands import lines
from pycore.hands.all_in import expected_net
from pycore.hands.review import Review, Stored, has_bounties, judged
from pycore.table.actions import DECISIONS

RULES = 4  # The edition of the rules of grading. The pages work out again a review under an earlier one.
_ALL_BEST = (0,) * len(c.SETTINGS)


class HandSummary(TypedDict):
    """Amounts are in big blinds."""

    rules: NotRequired[int]  # The first edition had no number.
    decisions: int
    graded: int
    lost: float
    levels: str  # The worst grade's level under each setting, a digit for each. Empty without a grade.
    flags: int
    pot: NotRequired[int]  # While a solve is still to come: the pot after the last decision to be judged.
    line: NotRequired[str]  # The rest is the hero's. These two are for the Lines map.
    marks: NotRequired[str]
    concepts: NotRequired[dict[str, list[float]]]  # By lesson: the loss, and its first action's index.
    adjusted: NotRequired[float]  # The result with an all-in at its average.


def summary(stored: Stored, review: Review) -> HandSummary:
    decisions = review.decisions
    losses = [ev_loss(decision) for decision in decisions]
    levels = [_levels(d, loss) for d, loss in zip(decisions, losses, strict=True) if is_graded(d)]
    figures: HandSummary = {
        "rules": RULES,
        "decisions": review.count,
        "graded": len(levels),
        "lost": round(sum(losses), 3),
        "levels": "".join([str(max(column)) for column in zip(*levels, strict=True)]),
        "flags": sum([len(decision.get("flags", ())) for decision in decisions]),
    }
    if not review.complete:
        figures["pot"] = round(_last_pot(stored) / stored["big_blind"])
    if (hero := stored["hero"]) is None:
        return figures
    figures["line"], figures["marks"] = lines.write_line(decisions), lines.write_marks(decisions, losses)
    if concepts := _concepts(stored, decisions, losses):
        figures["concepts"] = concepts
    if (expected := expected_net(stored, hero)) is not None:
        figures["adjusted"] = round(expected / stored["big_blind"], 4)
    return figures


def ev_loss(decision: StoredDecision) -> float:
    """In big blinds; 0 where there is no figure. It equals `Decision.ev_loss`, without building one."""
    evs = [option["ev"] for option in decision["options"] if "ev" in option]
    is_valued = is_graded(decision) and len(evs) == len(decision["options"])
    return float(max(evs) - lines.played(decision)["ev"]) if is_valued else 0.0


def _last_pot(stored: Stored) -> float:
    held, pot, last = judged(stored), 0.0, 0.0
    for _, player, kind, amount in stored["actions"]:
        pot += amount
        if player in held and kind in DECISIONS:
            last = pot
    return last


def _levels(stored: StoredDecision, loss: float) -> tuple[int, ...]:
    # Nearly every decision is a plain fold, which every scale calls best.
    if not loss and lines.played(stored)["freq"] > c.FREQUENCY_BEST:
        return _ALL_BEST
    decision = decision_of(stored)
    return tuple([rule_for(decision, serving_scale(decision, setting)).level for setting in c.SETTINGS])


def _concepts(stored: Stored, decisions: list[StoredDecision], losses: list[float]) -> dict[str, list[float]]:
    """Of the decisions that were flagged or cost EV."""
    found: dict[str, list[float]] = {}
    for decision, loss in zip(decisions, losses, strict=True):
        if "flags" in decision or ("mistake" in decision and loss > 0):
            concepts = concepts_of(decision)
            if "push-fold" in concepts and has_bounties(stored):
                concepts.append("bounties")
            if loss > c.EV_INACCURACY * decision["pot"] and "ev" not in concepts:
                concepts.append("ev")
            for concept in concepts:
                entry = found.setdefault(concept, [0, decision["at"]])
                entry[0] = round(entry[0] + loss, 2)
    return found
