"""A hand as the Train page shows it: at a decision, with the outcome of every option, or at its end."""

from typing import NotRequired, TypedDict

import numpy as np

from pycore.cards.combos import CLASS_NAMES, COMBO_CLASS, COMBO_INDEX
from pycore.cards.deck import format_cards
from pycore.cards.made_hands import hand_in_words
from pycore.grading.decision import Option
from pycore.grading.dice import dice_ranges
from pycore.grading.records import grade_of
from pycore.grading.stored import Graded, StoredDecision
from pycore.reasons.evidence import Evidence, evidence_at
from pycore.reasons.wording import why
from pycore.strategy.advice import Advice
from pycore.table.actions import ALL_IN, CALL, Action
from pycore.table.record import ActionRow, HandRecord
from pycore.table.scenes import Scene, scenes
from pycore.table.streets import STREET_NAMES
from pycore.text.formats import pct, short
from pycore.trainer.hand import DealtRecord, TrainerHand
from pycore.trainer.play import Play


class TrainerRecord(DealtRecord):
    title: str
    drill: dict[str, str]  # The fields of a link to its drill.
    seed: int


class Offer(TypedDict):
    """An option, with all that follows from choosing it, so that its grade waits for nothing."""

    id: str
    action: str
    size: float | None
    detail: str  # What its button says in small print.
    freq: float
    decision: StoredDecision
    grade: Graded
    why: str
    row: ActionRow
    scene: Scene


class TrainerQuestion(TypedDict):
    at: int  # The decision's index in the hand's actions.
    offers: list[Offer]
    holding: str
    caveat: str  # Why the decision will not count, if it will not.
    roll: NotRequired[int]
    rolls: NotRequired[dict[str, tuple[int, int]]]  # The lowest and the highest that choose each option.


class HandView(TypedDict):
    record: TrainerRecord
    scenes: list[Scene]  # Since the player's last decision.
    question: TrainerQuestion | None
    stakes: str  # Prizes and antes, in a line.
    skipped: str  # The moves that Standard has made for the player since the last decision.
    ending: str
    showdown: bool
    can_watch: bool
    notes: list[str]


class Working(TypedDict):
    progress: float
    doing: str
    why: NotRequired[str]  # For a wait that may be long.
    scene: NotRequired[Scene]  # The table, as far as play has got,
    passed: NotRequired[int]  # and how many of the coming view's scenes that leaves behind.


def view_of(play: Play, hand: TrainerHand, before: TrainerHand | None, link: dict[str, str]) -> HandView:
    """`before` is the hand at the player's last choice. The scenes start after that."""
    is_watched = before is not None and before.can_be_watched
    over = hand.state.is_over if is_watched else hand.state.actor != hand.hero
    record = hand.record(over)
    return {
        "record": {**record, "title": play.drill.title(hand), "drill": link, "seed": play.seed},
        "scenes": _scenes_since(before, hand, record),
        "question": _question(play, hand) if hand.state.actor == hand.hero else None,
        "stakes": " · ".join(play.drill.stakes(hand)),
        "skipped": _skipped(hand, len(before.rows) if before else 0),
        "ending": ("The hand is over." if is_watched else _ending(hand, record)) if over else "",
        "showdown": over and hand.state.is_over and len(hand.state.live) > 1 and hand.hero in hand.state.live,
        "can_watch": hand.can_be_watched,
        "notes": list(play.drill.notes),
    }


def working_at(hand: TrainerHand, before: TrainerHand) -> Working:
    """What the page shows while a turn of this hand is solved."""
    doing = f"Solving the {STREET_NAMES[hand.street]}" if hand.board else "Solving this line"
    shown = _scenes_since(before, hand, hand.record(over=False))
    if before.can_be_watched or not shown:
        return {"progress": 0, "doing": doing}
    return {"progress": 0, "doing": doing, "scene": shown[-1], "passed": len(shown) - 1}


def _scenes_since(before: TrainerHand | None, hand: TrainerHand, record: HandRecord) -> list[Scene]:
    shown = scenes(record, waiting=hand.state.actor)
    if before is None:
        return shown[-1:]
    if not before.can_be_watched:
        # The scene that follows a decision is shown with its grade.
        return shown[2 + next(n for n, scene in enumerate(shown) if scene["at"] == len(before.rows)) :]
    # Whoever only watches sees the cards.
    shown = shown[len(scenes(before.record(over=False))) - (before.state.actor is not None) :]
    for scene in shown:
        for seat, cards in zip(scene["seats"], hand.cards, strict=True):
            seat["cards"] = seat["cards"] if seat["folded"] else format_cards(cards)
    return shown


def _skipped(hand: TrainerHand, since: int) -> str:
    moves = [hand.rows[at] for at in hand.skipped if at >= since]
    told = ", ".join(f"{STREET_NAMES[street]} {kind}" for street, _, kind, _ in moves)
    return f"Clear, so played for you: {told}." if moves else ""


def _question(play: Play, hand: TrainerHand) -> TrainerQuestion:
    advice, roll = play.advice(hand), play.roll(hand)
    evidence = evidence_at(hand.follower, hand.cards[hand.hero])
    pairs = zip(advice.options, advice.moves, strict=True)
    question: TrainerQuestion = {
        "at": len(hand.rows),
        "offers": [_offer(play, hand, *pair, evidence) for pair in pairs],
        "holding": _holding(hand),
        "caveat": _caveat(advice),
    }
    return {**question, "roll": roll, "rolls": dice_ranges(advice.options)} if roll else question


def _offer(play: Play, hand: TrainerHand, option: Option, move: Action, evidence: Evidence) -> Offer:
    decision, after = play.decision(hand, option.id), hand.after(move)
    row = after.rows[len(hand.rows)]
    record: HandRecord = hand.record(over=False)
    return {
        "id": option.id,
        "action": option.action,
        "size": option.size,
        "detail": _detail(hand, option, row[-1]),
        "freq": option.freq,
        "decision": decision,
        "grade": grade_of(decision),
        "why": why(evidence, option.id),
        "row": row,
        "scene": scenes({**record, "actions": [*record["actions"], row]})[-1],
    }


def _detail(hand: TrainerHand, option: Option, added: float) -> str:
    state = hand.state
    if option.action == CALL or option.id == ALL_IN:
        return f"{short(added)} bb"
    if not added or not hand.board:
        return ""
    return f"{pct((added * hand.big_blind - state.to_call) / (state.pot + state.to_call), 0)} pot"


def _holding(hand: TrainerHand) -> str:
    cards = hand.cards[hand.hero]
    name = hand_in_words(cards, hand.board) if hand.board else CLASS_NAMES[COMBO_CLASS[COMBO_INDEX[cards]]]
    return f"{name} · {hand.situation}"


def _caveat(advice: Advice) -> str:
    if advice.off_tree:
        return "Off-tree: not graded."
    if advice.is_missing:
        return "Not graded: no solution is good enough here."
    return "Rule of thumb: not scored." if advice.source == "thumb" else ""


def _ending(hand: TrainerHand, record: DealtRecord) -> str:
    if hand.hero not in hand.state.live:
        return "You fold."
    if not hand.state.is_over:
        return (
            "This drill stops before the flop."
            if hand.state.actor is None and not hand.board
            else "The review stops here."
        )
    net = record["players"][hand.hero]["net"]
    result = f"You {'win' if net > 0 else 'lose'} {short(abs(net))} bb" if net else "You break even"
    if "rake" in record and record["players"][hand.hero]["won"]:
        return f"{result}. The rake took {short(record['rake'])} bb."
    gain = _prize_gain(hand, record)
    return (
        f"{result}: {'+' if gain > 0 else '−'}{short(abs(gain))} in prize equity." if gain else f"{result}."
    )


def _prize_gain(hand: TrainerHand, record: HandRecord) -> float:
    """In the payouts' unit. It is left untold where bounties count too."""
    setup = hand.follower.setup
    if not setup.payoff.prizes.payouts or setup.payoff.bounties:
        return 0
    before = np.array(setup.table.stacks, dtype=np.float64)
    after = before + np.round([player["net"] * hand.big_blind for player in record["players"]])
    was, now = setup.payoff.prizes.equity(np.array([before, after]), before)[:, hand.hero]
    return round(float(now - was), 2)
