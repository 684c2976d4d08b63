"""One decision of a solved game before the flop, as pages and scripts get it."""

from math import ceil, log10
from typing import NamedTuple, TypedDict

import numpy as np

from pycore.arrays import Floats
from pycore.cards.combos import CLASS_NAMES, percent_of_hands
from pycore.cards.range_text import format_classes
from pycore.preflop.game import ChartGame, ChartSpot
from pycore.preflop.lines import in_chips, move_name, situation, spelled, story
from pycore.preflop.solution import RARE_CHANCE, ChartNode

ByClass = dict[str, float]  # By the name of a hand class.

RARE = f"Rare: under 1 deal in {1 / RARE_CHANCE:,.0f} gets here, so the ranges rest on very little."


class Scale(NamedTuple):
    """What one of the solver's big blinds is shown as."""

    chips: float = 1  # In bets and stacks.
    worth: float = 1  # In EVs and gains.

    @staticmethod
    def of(game: ChartGame, big_blind: float) -> "Scale":
        """The stacks' unit, and with payouts theirs."""
        return Scale(big_blind, 1 / game.unit if game.payoff.prizes.payouts else big_blind)

    def places(self, in_blinds: int) -> int:
        """The decimal places of a worth that is as fine as so many of a big blind."""
        return in_blinds + ceil(-log10(self.worth))

    def gains(self, gains: Floats) -> list[float]:
        return ((gains * self.worth).round(self.places(6)) + 0.0).tolist()


IN_BLINDS = Scale()


class RangeFacts(TypedDict):
    seat: str
    percent: float


class PreflopRange(RangeFacts):
    text: str


class PreflopSpot(TypedDict):
    line: list[str]
    story: str
    pot: float


class ActionFacts(TypedDict):
    action: str
    to: float
    name: str
    percent: float


class PreflopAction(ActionFacts):
    freq: ByClass
    ev: ByClass
    text: str


class ChoiceFacts(TypedDict):
    seat: str
    situation: str
    chance: float
    node_gain: float
    converged: bool
    rare: bool
    warning: str


class PreflopChoice(ChoiceFacts):
    actions: list[PreflopAction]
    range: ByClass


def spot_json(spot: ChartSpot, scale: Scale = IN_BLINDS) -> PreflopSpot:
    pot = in_chips(round(spot.pot, 4), scale.chips)
    return {"line": spelled(spot, scale.chips), "story": story(spot, scale.chips), "pot": pot}


def range_facts(spot: ChartSpot, ranges: Floats) -> dict[int, RangeFacts]:
    """By seat, of those who have acted and are still in."""
    acted = {move.seat for move in spot.history}
    return {
        seat: {"seat": spot.game.seats[seat], "percent": round(percent_of_hands(ranges[seat]), 2)}
        for seat in spot.live
        if seat in acted
    }


def ranges_json(spot: ChartSpot, ranges: Floats) -> list[PreflopRange]:
    return [
        {**facts, "text": format_classes(ranges[seat])} for seat, facts in range_facts(spot, ranges).items()
    ]


def choice_facts(node: ChartNode, scale: Scale = IN_BLINDS) -> ChoiceFacts:
    spot = node.spot
    return {
        "seat": spot.game.seats[spot.seat],
        "situation": situation(spot),
        "chance": float(f"{node.chance:.3g}"),
        "node_gain": round(node.gain * scale.worth, scale.places(4)),
        "converged": bool(node.settled),
        "rare": bool(node.rare),
        "warning": _warning(node),
    }


def choice_json(node: ChartNode, scale: Scale = IN_BLINDS) -> PreflopChoice:
    return {
        **choice_facts(node, scale),
        "actions": actions_json(node, scale),
        "range": by_class(node.range, 4),
    }


def action_facts(node: ChartNode, scale: Scale = IN_BLINDS) -> list[ActionFacts]:
    return [
        {
            "action": move.action,
            "to": in_chips(move.to, scale.chips),
            "name": move_name(node.spot, move, scale.chips),
            "percent": round(float(percent), 4),
        }
        for move, percent in zip(node.spot.moves, node.percent, strict=True)
    ]


def actions_json(node: ChartNode, scale: Scale) -> list[PreflopAction]:
    return [
        {
            **facts,
            "freq": by_class(freq, 4),
            "ev": by_class(ev * scale.worth, scale.places(3)),
            "text": format_classes(freq * node.range),
        }
        for facts, freq, ev in zip(action_facts(node, scale), node.freq, node.ev, strict=True)
    ]


def by_class(values: Floats, digits: int) -> ByClass:
    return dict(zip(CLASS_NAMES, (np.round(values, digits) + 0.0).tolist(), strict=True))


def _warning(node: ChartNode) -> str:
    """Why a decision should not be trusted, or nothing."""
    if not node.settled:
        return f"Not converged: a better strategy would gain {node.gain:.2f} bb each time it gets here."
    return RARE if node.rare else ""
