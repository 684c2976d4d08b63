"""The course for beginners: the graded hands that end each step."""

from typing import TypedDict

from pycore.api.request import Number, Request
from pycore.cards.deck import format_cards
from pycore.lessons import course
from pycore.lessons.questions import PracticeAnswer
from pycore.lessons.view import Block
from pycore.table.scenes import Scene


class RoundFields(TypedDict, total=False):
    step: str
    number: Number


class CourseQuestion(TypedDict):
    text: str
    scene: Scene | None
    cards: list[tuple[str, str]]  # Whose, and which, where there is no table.
    answers: list[PracticeAnswer]
    why: str
    blocks: list[Block]


class CourseRound(TypedDict):
    hands: list[CourseQuestion]
    to_pass: int


def deal(request: Request[RoundFields]) -> CourseRound:
    dealt = course.deal_round(request.choice("step", course.STEPS), request.integer("number", 0))
    hands: list[CourseQuestion] = [
        {
            "text": hand.question.text,
            "scene": hand.scene,
            "cards": [(name, format_cards(cards)) for name, cards in hand.cards.items()],
            "answers": hand.question.answers(),
            "why": hand.question.why,
            "blocks": list(hand.blocks),
        }
        for hand in dealt
    ]
    return {"hands": hands, "to_pass": course.TO_PASS}
