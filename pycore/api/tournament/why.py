"""Why one hand goes all in or folds, and its EV by stack, for both solvers of a tournament table."""

from typing import TypedDict

from pycore.api.request import Request
from pycore.api.tournament.pushfold_fields import WhyFields
from pycore.api.tournament.table_results import Unit, ValueUnit
from pycore.cards.combos import CLASS_NAMES
from pycore.preflop.pushfold.by_stack import Curve
from pycore.preflop.pushfold.explain import Explanation
from pycore.preflop.pushfold.game import PushFoldGame

_CASE_LABELS = {
    "uncalled": "Everyone folds",
    "flop": "Sees a flop",
    "gives up": "Folds to a raise",
    "win": "Wins the showdown",
    "split": "Splits the pot",
    "second": "Second of three",
    "lose": "Loses the showdown",
    "crowd": "Showdown of three or more",
}
_DOING = {"push": "pushing", "shove": "going all in", "open": "opening"}


class WhyStep(TypedDict):
    hand: str
    label: str
    unit: ValueUnit
    done: bool
    progress: float


class WhyCase(TypedDict):
    name: str
    chance: float
    value: float
    label: str


class WhyCaller(TypedDict):
    seat: int
    name: str
    chance: float


class WhyResult(WhyStep):
    freq: float
    ev: float
    all_in_value: float
    fold_value: float
    all_fold: float
    equity: float | None
    cases: list[WhyCase]
    callers: list[WhyCaller]
    summary: list[str]


class EvByStack(WhyStep):
    stack_bb: list[float]
    ev: list[float]
    current_bb: float
    note: str


def varies_everyone(request: Request[WhyFields]) -> bool:
    return request.choice("vary", ("seat", "all"), "seat") == "all"


def why_step(game: PushFoldGame, label: str, hand: int, progress: float) -> WhyStep:
    unit = Unit.of(game).json()
    return {"hand": CLASS_NAMES[hand], "label": label, "unit": unit, "done": False, "progress": progress}


def curve_json(game: PushFoldGame, label: str, hand: int, curve: Curve, note: str = "") -> EvByStack:
    return {
        **why_step(game, label, hand, curve.progress),
        "done": curve.progress == 1,
        "stack_bb": list(curve.evs),
        "ev": list(curve.evs.values()),
        "current_bb": curve.current,
        "note": note,
    }


def explanation_json(
    game: PushFoldGame, label: str, action: str, hand: int, freq: float, ev: float, why: Explanation
) -> WhyResult:
    unit, act = Unit.of(game), _DOING.get(action, "calling")
    summary = [
        f"With {CLASS_NAMES[hand]}, {act} is worth {unit.spell(abs(ev))} {'more' if ev > 0 else 'less'} than "
        f"folding: {unit.brief(why.all_in_value)} against {unit.brief(why.fold_value)}."
    ]
    if why.callers and why.all_fold:
        folder = (
            "Everyone behind" if action != "shove" else "Everyone" if len(why.callers) > 1 else "The opener"
        )
        summary.append(f"{folder} folds {why.all_fold:.0%} of the time.")
    if why.equity is not None:
        heads_up = " of two" * any(case.name == "crowd" for case in why.cases)
        summary.append(f"At a showdown{heads_up} it has {why.equity:.1%} equity.")
    return {
        **why_step(game, label, hand, 1),
        "done": True,
        "freq": round(freq, 4),
        "ev": ev,
        "all_in_value": why.all_in_value,
        "fold_value": why.fold_value,
        "all_fold": why.all_fold,
        "equity": why.equity,
        "cases": [
            {"name": case.name, "chance": case.chance, "value": case.value, "label": _CASE_LABELS[case.name]}
            for case in why.cases
        ],
        "callers": [
            {"seat": seat, "name": game.names[seat], "chance": round(c, 5)} for seat, c in why.callers.items()
        ],
        "summary": summary,
    }
