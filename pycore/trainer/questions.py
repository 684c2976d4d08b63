"""A hand as the Train page shows it: at a decision, with the outcome of every option, or at its end."""

from typing import NotRequired, TypedDict

from pycore.cards.combos import CLASS_NAMES, COMBO_CLASS, COMBO_INDEX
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
    ending: str
    showdown: bool
    notes: list[str]


def view_of(play: Play, hand: TrainerHand, before: TrainerHand | None, link: dict[str, str]) -> HandView:
    """`before` is the hand at the player's last decision. The scenes start after that."""
    over = hand.state.actor != hand.hero
    record = hand.record(over)
    shown = scenes(record, waiting=hand.hero)
    # The scene that follows a decision is shown with its grade.
    seen = before and 2 + next(n for n, scene in enumerate(shown) if scene["at"] == len(before.rows))
    return {
        "record": {**record, "title": play.drill.title(hand), "drill": link, "seed": play.seed},
        "scenes": shown[seen or -1 :],
        "question": None if over else _question(play, hand),
        "stakes": "" if hand.board else " · ".join(play.drill.stakes(hand)),
        "ending": _ending(hand, record) if over else "",
        "showdown": over and hand.state.is_over and len(hand.state.live) > 1 and hand.hero in hand.state.live,
        "notes": list(play.drill.notes),
    }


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
        return "Not graded."
    return "Rule of thumb: not scored." if advice.source == "thumb" else ""


def _ending(hand: TrainerHand, record: HandRecord) -> str:
    if hand.hero not in hand.state.live:
        return "You fold."
    if not hand.state.is_over:
        return (
            "This drill stops before the flop."
            if hand.state.actor is None and not hand.board
            else "The review stops here."
        )
    net = record["players"][hand.hero]["net"]
    return f"You {'win' if net > 0 else 'lose'} {short(abs(net))} bb." if net else "You break even."
