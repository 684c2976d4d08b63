"""One moment of an imported hand, as the fields of the tools that can take it."""

from collections.abc import Sequence
from statistics import fmean

from pycore.api.hands.review import ToolLink
from pycore.api.solver.form import sizes_form
from pycore.api.tournament.paste import seating_of
from pycore.cards.deck import Card, format_cards
from pycore.cards.range_text import format_range
from pycore.hands.moment import Holding, StreetSpot, cards_of, moment, suits_push_fold
from pycore.hands.record import from_json
from pycore.hands.review import Stored, has_bounties
from pycore.payoffs.payoff import Payoff
from pycore.steps import Steps
from pycore.strategy.postflop.later_streets import BETS, usual_betting

_ANY_HAND = "random"


def links(stored: Stored, payoff: Payoff, at: int | None) -> Steps[list[ToolLink]]:
    found = [_push_fold(stored, payoff)] if suits_push_fold(stored) else []
    now = yield from moment(stored, payoff, at)
    if now is None:
        return [*found, _equity([cards_of(stored, 0), cards_of(stored, 1)], ())]
    found.append(_equity(now.holdings(), now.follower.board))
    if spot := now.street_spot():
        found.append(_solver(spot))
    return found


def _push_fold(stored: Stored, payoff: Payoff) -> ToolLink:
    seating = seating_of(from_json(stored))
    fields = {key: seating["fields"][key] for key in ("sb", "bb", "ante", "bb_ante", "seat", "vs", "hand")}
    fields |= {"stacks": _listed(seating["stacks"]), "payouts": _listed(payoff.prizes.payouts)}
    if others := payoff.prizes.field:
        stacks = [*seating["stacks"], *others]
        fields |= {"players_left": f"{len(stacks)}", "average": f"{fmean(stacks):.2f}"}
    if bounties := payoff.bounties:
        heads = seating["bounties"] if has_bounties(stored) else bounties.heads  # Given ones are all alike.
        fields |= {"bounties": _listed(heads), "progressive": "1" * (bounties.cash_share < 1)}
    return {"tool": "tools/push-fold/", "label": "Push/fold calculator", "fields": fields}


def _equity(holdings: Sequence[Holding], board: Sequence[Card]) -> ToolLink:
    own, *others = map(_text, holdings)
    fields = {f"p{number}": text for number, text in enumerate([own, *(others or [_ANY_HAND])], 1)}
    fields["board"] = format_cards(board)
    return {"tool": "tools/equity/", "label": "Equity calculator", "fields": fields}


def _solver(spot: StreetSpot) -> ToolLink:
    betting, words = spot.betting, list(map(str, spot.betting.actions))
    fields = {
        "board": format_cards(spot.board),
        "oop": _text(spot.ranges[0]),
        "ip": _text(spot.ranges[1]),
        "pot": f"{betting.before:g}",
        "stack": f"{betting.behind:g}",
        "chip": "0.01",
        "lines": " ".join(words),
        "line": " ".join(words[: spot.played]),
        "oop_seat": spot.seats[0],
        "ip_seat": spot.seats[1],
    }
    if spot.street in BETS:
        # With the solver's default of one size, it would disagree with the grade beside the link.
        fields |= sizes_form(usual_betting(spot.street, betting.before, betting.behind))
    return {"tool": "tools/solver/", "label": "Postflop solver", "fields": fields}


def _text(holding: Holding) -> str:
    if isinstance(holding, str):
        return holding or _ANY_HAND
    return format_range(holding / holding.max(), digits=4) if holding.any() else _ANY_HAND


def _listed(amounts: Sequence[float]) -> str:
    return ",".join(f"{amount:.12g}" for amount in amounts)
