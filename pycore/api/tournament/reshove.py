"""The 3-bet shove: an open that is not all in, all in, call or fold behind it, and the opener's call."""

from collections.abc import Generator, Iterator
from dataclasses import replace
from typing import Literal, TypedDict

from pycore.api.request import Request
from pycore.api.tournament.pushfold_fields import RangeViewFields, WhyFields, read_hand, read_table
from pycore.api.tournament.reshove_fields import (
    OpenFields,
    ReshoveSpotFields,
    read_decision,
    read_open,
    read_ranges,
)
from pycore.api.tournament.table_results import (
    DecisionFindings,
    PlayedHands,
    RangeView,
    TableDecision,
    TableFindings,
    TableRead,
    TableStep,
    Unit,
    gain_json,
    table_json,
)
from pycore.api.tournament.why import (
    EvByStack,
    WhyResult,
    WhyStep,
    curve_json,
    explanation_json,
    varies_everyone,
    why_step,
)
from pycore.arrays import Floats
from pycore.cards.combos import percent_of_hands
from pycore.cards.range_text import format_classes
from pycore.preflop.pushfold.by_stack import Curve, ev_by_stack
from pycore.preflop.reshove import explain as reasons
from pycore.preflop.reshove.by_stack import STACKS, quick_ev
from pycore.preflop.reshove.decision import OPEN, ReshoveAction, ReshoveDecision
from pycore.preflop.reshove.opening import LEAST_PERCENT, shipped_opening
from pycore.preflop.reshove.solved import Played, Ranges
from pycore.preflop.reshove.spot import DEEPEST, SHALLOWEST, Open
from pycore.steps import finish, relay
from pycore.strategy.reshove import ReshoveSolution, is_solved, sketch, solving, solving_behind
from pycore.table.actions import CALL

OtherAction = Literal["flat", "limp", "push"]
_DOES: dict[OtherAction, str] = {"flat": "just calls", "limp": "limps", "push": "goes all in"}
_AFRESH = "The grid has the chart's EV, and these figures come from a fresh solve of its game."
_NEARLY_DONE = 0.99


class ReshoveFields(OpenFields, RangeViewFields):
    pass


class ReshoveWhyFields(OpenFields, ReshoveSpotFields, WhyFields):
    pass


class OtherMove(PlayedHands, DecisionFindings):
    action: OtherAction
    label: str


class ReshoveRange(TableDecision):
    action: ReshoveAction
    others: list[OtherMove]  # What the seat does there with other hands, apart from folding.


class ReshoveReply(TypedDict):
    seat: int
    effective_bb: float
    shoved: float
    flatted: float
    called: float
    shove: ReshoveRange
    call: ReshoveRange


class ReshoveResult(TableStep):
    opener: int
    open_to: float
    open: ReshoveRange
    stolen: float
    replies: list[ReshoveReply]


def solve(request: Request[ReshoveFields]) -> Iterator[ReshoveResult]:
    problem = read_table(request)
    spot = read_open(request, problem.game)
    (given, notes), view = read_ranges(request, spot), RangeView.read(request)
    table = table_json(replace(problem, notes=(*_warnings(spot), *problem.notes, *notes)))
    del table["game"]["overcalls"], table["game"]["bunching"]
    steps = solving(spot, given, problem.rounds)
    if is_solved(spot, given, problem.rounds):
        solution = finish(steps)
    else:
        rough = _result(table, sketch(spot, given, problem.rounds), given, view, done=False)
        yield rough
        solution = yield from relay(steps, lambda done: rough | {"progress": _NEARLY_DONE * done})
    yield _result(table, solution, given, view, done=True)


def explain(request: Request[ReshoveWhyFields]) -> Generator[WhyStep, None, WhyResult]:
    problem = read_table(request)
    game, spot = problem.game, read_open(request, problem.game)
    given, decision, hand = read_ranges(request, spot)[0], read_decision(request, spot), read_hand(request)
    label = decision.label(spot)
    solved = yield from relay(
        solving_behind(decision, spot, given, problem.rounds), lambda done: why_step(game, label, hand, done)
    )
    freq, ev = (float(own[hand]) for own in solved.played(decision))
    why = explanation_json(
        game, label, decision.action, hand, freq, ev, reasons.explain(solved, decision, hand)
    )
    if decision.action == "shove":
        flat = float(solved.flat(decision).ev[hand])
        worth = f"{Unit.of(game).spell(abs(flat))} {'more' if flat > 0 else 'less'}"
        why["summary"].append(f"Just calling is worth {worth} than folding.")
    if decision == OPEN and not given and (chart := shipped_opening(spot)):
        why["freq"] = round(float(chart.freq[hand]), 4)
        why["summary"].append(_AFRESH)
    return why


def by_stack(request: Request[ReshoveWhyFields]) -> Iterator[EvByStack]:
    problem = read_table(request)
    game, spot = problem.game, read_open(request, problem.game)
    given, decision, hand = read_ranges(request, spot)[0], read_decision(request, spot), read_hand(request)
    label, seat, everyone = decision.label(spot), decision.seat(spot), varies_everyone(request)
    blank = curve_json(game, label, hand, Curve({}, game.stacks[seat] / game.bb, 0))
    solved = yield from relay(solving_behind(decision, spot, given, problem.rounds), lambda _: blank)
    note = "The opening range is this table's at every stack." * (OPEN in solved.given)
    for curve in ev_by_stack(
        game, seat, everyone, STACKS, lambda varied: quick_ev(varied, solved, decision, hand, problem.rounds)
    ):
        yield curve_json(game, label, hand, curve, note)


def _warnings(spot: Open) -> list[str]:
    names = spot.game.names
    deep = [names[seat] for seat in spot.behind if spot.effective_bb(seat) > DEEPEST * (1 + 1e-9)]
    notes = []
    if deep:
        notes.append(
            f"Warning: more than {DEEPEST} bb can go in against {', '.join(deep)}. That deep, "
            "small 3-bets usually beat going all in, and these replies have none."
        )
    if max(map(spot.effective_bb, spot.behind)) < SHALLOWEST * (1 - 1e-9):
        notes.append(
            f"Warning: less than {SHALLOWEST} bb can go in. That short, going all in usually beats a small "
            "open: see the push/fold calculator."
        )
    return notes


def _result(
    table: TableRead, solution: ReshoveSolution, given: Ranges, view: RangeView, done: bool
) -> ReshoveResult:
    opening, replies = solution
    spot = replies.spot
    unit, names = Unit.of(spot.game), spot.game.names

    def hands(played: Floats, reach: Floats | float = 1) -> PlayedHands:
        held = played * reach
        rough: PlayedHands = {
            "percent": round(percent_of_hands(held), 2),
            "freq": view.by_hand(played.round(4)),
        }
        return {**rough, "range": format_classes(held)} if done else rough

    def findings(played: Played, locked: bool, reach: Floats | float = 1) -> DecisionFindings:
        found: DecisionFindings = {"ev": view.by_hand(unit.rounded(played.ev))} if done else {}
        if done and view.min_edge and not locked:
            found["edge"] = hands(played.freq * (played.ev * unit.scale >= view.min_edge), reach)
        return found

    def other(action: OtherAction, seat: int, freq: Floats, found: DecisionFindings) -> OtherMove:
        return {"action": action, "label": f"{names[seat]} {_DOES[action]}", **hands(freq), **found}

    def described(decision: ReshoveDecision, others: list[OtherMove]) -> ReshoveRange:
        played, locked = solution.played(decision), decision in given
        reach = opening.freq if decision.action == "call" else 1
        return {
            "action": decision.action,
            "label": decision.label(spot),
            "locked": locked,
            **hands(played.freq, reach),
            **findings(played, locked, reach),
            "others": others,
        }

    def reply(seat: int) -> ReshoveReply:
        shove, call = ReshoveDecision("shove", seat), ReshoveDecision("call", seat)
        (shoved, flatted), flat = replies.first_replies(shove), replies.flat(shove)
        return {
            "seat": seat,
            "effective_bb": spot.effective_bb(seat),
            "shoved": round(shoved, 6),
            "flatted": round(flatted, 6),
            "called": round(replies.called(call), 6),
            "shove": described(shove, [other("flat", seat, flat.freq, findings(flat, locked=False))]),
            "call": described(call, []),
        }

    instead = (
        other("limp" if action == CALL else "push", spot.opener, freq, {})
        for action, freq in opening.others.items()
    )
    behind = [reply(seat) for seat in spot.behind]
    gain: TableFindings = {"gain": gain_json(solution.gain)} if done else {}
    rare = (
        f"In the whole game, {names[spot.opener]} opens under {LEAST_PERCENT}% of hands to this size. "
        "This range is that of a player who may only open or fold."
    )
    return {
        **table,
        "notes": table["notes"] + [rare] * (done and opening.open_or_fold),
        "opener": spot.opener,
        "open_to": spot.size,
        "open": described(OPEN, [move for move in instead if move["percent"]]),
        "stolen": round(max(1 - sum(own["shoved"] + own["flatted"] for own in behind), 0.0), 6),
        "replies": behind,
        **gain,
        "progress": float(done),
        "done": done,
    }
