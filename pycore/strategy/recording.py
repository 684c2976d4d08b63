"""Writes the stored record of one decision."""

from collections.abc import Mapping, Sequence
from typing import Any, cast

from pycore.cards.combos import COMBO_INDEX, COMBO_NAMES
from pycore.cards.deck import format_cards
from pycore.grading.decision import SOLVED, Option
from pycore.grading.dice import dice_choice
from pycore.grading.flags import flags
from pycore.grading.records import VERSION, label
from pycore.grading.stored import StoredDecision, StoredOption, StoredSpot
from pycore.grading.topics import concepts_of, mistake_of
from pycore.strategy.advice import Advice, option_of
from pycore.strategy.point import DecisionPoint, HoleCards
from pycore.strategy.situations import situation_of
from pycore.table.actions import ALL_IN, BET, CALL, CHECK, FOLD, FOLDS, RAISE, Action
from pycore.table.streets import RIVER, STREET_NAMES

NEXT_STREET = "/"
_LETTERS = {FOLD: "f", CHECK: "x", CALL: "c", BET: "b", RAISE: "r"}
_ACTIONS = {letter: action for action, letter in _LETTERS.items()}
_DIGITS = 4
_NO_SIZE = "The size is missing: the model has none near the one that was played."
_NO_ACTION = "The action is missing: the model does not have this one here, so it has no EV."


def record(
    advice: Advice,
    hand: HoleCards,
    move: Action,
    roll: int | None,
    ahead: Sequence[Action],
) -> StoredDecision:
    point, strategy = advice.point, advice.strategy
    options, chosen, note = _choice(advice, hand, move)
    pot, source, reason = point.pot / point.setup.big_blind, advice.source, advice.reason
    if chosen is None and source in SOLVED:
        source, reason = "none", _NO_SIZE if move.to else _NO_ACTION
    if chosen is None or source == "none":
        chosen = option_of(point, move, 0)
        others = [] if source == "none" else [option for option in options if option.id != chosen.id]
        options = (*others, chosen)
    stored: StoredDecision = {
        "version": VERSION,
        "street": STREET_NAMES[point.state.street],
        "pot": round(pot, _DIGITS) or pot,
        "options": [_option_json(option) for option in options],
        "chosen": chosen.id,
        "strength": round(min(max(advice.strength, 0), 1), 3),
        "source": source,
        "player": point.player,
        "seat": point.setup.seats[point.player],
        "hand": COMBO_NAMES[COMBO_INDEX[hand[0], hand[1]]],
        "board": format_cards(point.board),
        "situation": situation_of(point),
    }
    is_graded = source in SOLVED
    if roll is not None and not advice.off_tree and source != "none":
        stored["dice"] = dice_choice(options, roll)
    if advice.off_tree:
        stored["off_tree"] = True
    if is_graded and strategy:
        if point.has_a_tree and _goes_on(point, move) and strategy.never_makes(move, hand):
            stored["leaves_tree"] = True
        if measured := round(100 * (strategy.source_loss or 0), 2):
            stored["source_loss_pct"] = measured
    if point.board and len(point.rivals) > 1:
        stored["opponents"] = len(point.rivals)
    if is_graded and (mistake := mistake_of(options, chosen, pot)):
        stored["mistake"] = mistake
    if _may_be_flagged(point, hand, move) and (raised := flags(point.situation(hand), move.kind)):
        stored["flags"] = [flag.name for flag in raised]
    if reason:
        stored["reason"] = reason
    if is_graded and (notes := [*advice.notes, *[note] * bool(note)]):
        stored["notes"] = notes
    if not point.setup.given_big_blind:
        stored["spot"] = _spot(point, ahead)
    stored["concept"] = concepts_of(stored)[0]
    return stored


def _spot(point: DecisionPoint, ahead: Sequence[Action]) -> StoredSpot:
    """All that it takes to deal the decision again."""
    moves = {"line": _write_line(point)} | ({"ahead": " ".join(map(_write_move, ahead))} if ahead else {})
    return cast(StoredSpot, {**point.setup.stored, **moves})


def _write_line(point: DecisionPoint) -> str:
    """The moves so far, such as "f r250 c / x b180", with amounts in the table's units."""
    words, cards = [], 0
    for before, move in point.before:
        if len(before.board) > cards:
            words.append(NEXT_STREET)
            cards = len(before.board)
        words.append(_write_move(move))
    return " ".join(words + [NEXT_STREET] * (len(point.board) > cards))


def _choice(advice: Advice, hand: HoleCards, move: Action) -> tuple[tuple[Option, ...], Option | None, str]:
    """The options, the one that was played if they have it, and a note if another size stands in for it."""
    own, far = advice.match(move)
    if own is None and move == FOLDS:
        fold = Option(FOLD, 0, 0 if advice.source in SOLVED else None)
        return (fold, *advice.options), fold, ""
    if (strategy := advice.strategy) and move in strategy.valued and advice.source in SOLVED:
        # A size near the menu's takes its place, so that two sizes do not split one plan.
        replaced = None if own is None or far else advice.options[advice.moves.index(own)]
        ev = float(strategy.valued[move].ev[strategy.column(hand)]) * strategy.scale
        played = option_of(advice.point, move, replaced.freq if replaced else 0, ev)
        options = (*(option for option in advice.options if option is not replaced), played)
        return tuple(sorted(options, key=lambda one: (one.action != FOLD, one.size or 0))), played, ""
    # A rule of thumb says how often to bet, and nothing of the size.
    if own is None or (far and advice.strategy):
        return advice.options, None, ""
    near = advice.options[advice.moves.index(own)]
    played = option_of(advice.point, move, near.freq, near.ev)
    if played == near:
        return advice.options, near, ""
    options = tuple(played if option is near else option for option in advice.options)
    return options, played, f"Valued as the model's {label(near).lower()}."


def _goes_on(point: DecisionPoint, move: Action) -> bool:
    """Whether the player may have another decision in this hand."""
    is_last = (
        point.is_all_in(move)
        if move.to
        else point.state.price >= point.most or (point.state.street == RIVER and point.closes_action)
    )
    return move != FOLDS and not is_last


def _may_be_flagged(point: DecisionPoint, hand: HoleCards, move: Action) -> bool:
    """Most decisions are plain folds before the flop, which need no look at the flags."""
    if point.board:
        return True
    return move == FOLDS and (not point.to_call or point.limits is None or hand[0] // 4 == hand[1] // 4)


def _option_json(option: Option) -> StoredOption:
    action, freq = option.action, round(min(option.freq, 1), _DIGITS)
    stored: StoredOption = {"action": action, "freq": freq}
    if option.size is not None or option.id != action:
        stored = {"action": action, "id": option.id, "size": option.size, "freq": freq}
    if option.ev is not None:
        stored["ev"] = round(option.ev, _DIGITS)
    return stored


def _write_move(move: Action) -> str:
    return f"{_LETTERS[move.kind]}{move.to or ''}"


def played_move(stored: Mapping[str, Any], point: DecisionPoint) -> Action:
    """The move of the stored decision that was made at that point."""
    played = next(one for one in stored["options"] if one.get("id", one["action"]) == stored["chosen"])
    if not (size := played.get("size")):
        return Action(played["action"])
    return point.wager(point.most if stored["chosen"] == ALL_IN else size * point.setup.big_blind)


def read_move(word: str) -> Action:
    return Action(_ACTIONS[word[0]], int(word[1:] or 0))
