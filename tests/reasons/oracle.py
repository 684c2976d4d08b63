"""Each claim's figures, worked out again without `pycore.reasons`, and whether it points the verdict's way.

Everything here goes combo by combo. Equities come from the equity calculator, kinds and ranks from the
functions for single hands, prize money from `icm`, and replies from the solution's own next nodes.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any

import numpy as np

from pycore.arrays import Bools, Floats
from pycore.cards.combos import CLASS_NAMES, COMBO_CLASS, COMBOS, unblocked
from pycore.cards.deck import Card, card_set, parse_cards
from pycore.cards.equity import equities, hand_range
from pycore.cards.evaluator import CATEGORY_SHIFT, FLUSH, STRAIGHT, strength
from pycore.cards.hand_kinds import hand_kind
from pycore.cards.made_hands import draws, made_hand
from pycore.grading.decision import Option
from pycore.grading.records import decision_of, grade_of
from pycore.payoffs.icm import icm
from pycore.reasons import claims as c
from pycore.steps import finish
from pycore.strategy.advice import by_combo
from pycore.strategy.follower import Follower
from pycore.strategy.strategy import Strategy
from pycore.table.actions import CALLS, FOLDS, Action
from tests.reasons.decisions import Verdict

Cards = tuple[Card, ...]
Checks = Iterator[tuple[str, bool]]  # What is checked, and whether it holds.
SLACK = 0.005  # Half of the last digit that a sentence shows.
PAIRED = ("pair", "set", "trips", "straights", "flushes", "full")


@dataclass(frozen=True)
class Answers:
    """(1326,) chances, after a bet."""

    folds: float
    folded: Floats  # Of the last bettor, or else of the last to act.
    stays: Floats  # Of the first who continues.


@lru_cache(maxsize=4)
def kinds(board: Cards) -> list[str]:
    if not board:
        return [CLASS_NAMES[own] for own in COMBO_CLASS]
    free = unblocked(board)
    return [hand_kind(hand, board) if free[at] else "" for at, hand in enumerate(COMBOS.tolist())]


@lru_cache(maxsize=4)
def ranks(board: Cards) -> Floats:
    free = unblocked(board)
    return np.array(
        [free[at] and strength(card_set([*hand, *board])) for at, hand in enumerate(COMBOS.tolist())]
    )


@lru_cache(maxsize=4)
def against_each(hand: Cards, board: Cards) -> Floats:
    """(1326,) The hand's equity. Before the flop a solution knows classes only, so suits are averaged."""
    found = equities([hand_range(hand), np.ones(len(COMBOS))], board)
    return np.nan_to_num(1 - (found.by_combo[1] if board else found.by_class[1][COMBO_CLASS]))


def mean(values: Floats | Bools, weights: Floats) -> float:
    return float(np.average(values, weights=weights)) if weights.any() else 0.0


def near(name: str, said: float | None, found: Floats | float, slack: float = SLACK) -> tuple[str, bool]:
    return f"{name} is {found:.4f}, not {said}", said is None or abs(said - float(found)) <= slack


class Oracle:
    def __init__(self, verdict: Verdict) -> None:
        self.follower, self.strategy, self.record, _ = verdict
        self.point, self.decision = self.follower.point, decision_of(self.record)
        self.hand, self.board = parse_cards(self.record["hand"]), self.follower.board
        self.free = unblocked([*self.hand, *self.board])
        self.whole = by_combo(self.strategy.faced()) * unblocked(self.board)
        self.faced = self.whole * self.free
        self.evs = self.decision.evs or {}

    @property
    def equity(self) -> Floats:
        return against_each(self.hand, self.board)

    @cached_property
    def lead(self) -> Floats:
        """(1326,) 1 against a worse hand, and -1 against a better one."""
        if self.board:
            return np.sign(strength(card_set([*self.hand, *self.board])) - ranks(self.board))
        return (self.equity >= 0.55) * 1.0 - (self.equity <= 0.45)

    def is_right(self, option: Option) -> bool:
        return bool(grade_of({**self.record, "chosen": option.id})["right"])

    def option(self, action: str) -> Option:
        """The last stands in for a call that push/fold makes as an all-in."""
        options = self.decision.options
        return next((option for option in options if option.action == action), options[-1])

    def move(self, option: Option) -> Action:
        return self.strategy.moves[self.decision.options.index(option)]

    def risk(self, option: Option) -> float:
        state = self.point.state
        put_in = min(self.move(option).to, self.point.most) - state.bets[state.player]
        return put_in / self.point.setup.big_blind

    def next_node(self, option: Option) -> dict[str, Floats]:
        """After the flop: (1326,) how often the opponent takes each kind of action."""
        view = self.strategy.view
        assert view
        path = [str(node.actions[choice]) for node, _, choice in view.position.taken]
        after = view.solution.at([*path, str(view.node.actions[self.decision.options.index(option)])])
        return {own.kind: row for own, row in zip(after.node.actions, after.strategy, strict=True)}

    def answers(self, option: Option, free: Bools | None = None) -> Answers:
        free = self.free if free is None else free
        if self.board:
            turns = [(self.point.rivals[0], self.whole, self.next_node(option)["fold"])]
        else:
            turns = list(_turns(self.follower.after(self.move(option))))
        raisers = [point.player for point, move in self.point.this_street if move.to]
        reach, stays, folded = 1.0, np.zeros(len(COMBOS)), {}
        for player, weights, folds in turns:
            held = weights * free / (weights * free).sum()
            stays, folded[player] = stays + reach * held * (1 - folds), held * folds
            reach *= held @ folds
        return Answers(reach, folded[raisers[-1] if raisers else turns[-1][0]], stays)

    def named(self, names: c.Names, weights: Floats) -> tuple[str, bool]:
        """After the flop an example must be a fair part of the hands in question."""
        totals = Counter[str]()
        for kind, weight in zip(kinds(self.board), weights.tolist(), strict=True):
            totals[kind] += weight
            is_unpaired = kind != "ace high" and not any(word in kind for word in PAIRED)
            totals["higher cards"] += weight * is_unpaired
        least = (0.14 if self.board else 0.002) * weights.sum()
        return f"{names} are not among those hands", all(totals[name] > least for name in names)

    def prize(self, changes: dict[int, float], player: int) -> float:
        """With these chips won or lost since the hand began."""
        table, prizes = self.point.setup.table, self.point.setup.payoff.prizes
        stacks = [stack + changes.get(seat, 0) for seat, stack in enumerate(table.stacks)]
        return float(icm([*stacks, *prizes.field], prizes.payouts)[player])

    def outcomes(self, stake: str) -> tuple[float, float, float]:
        """What a fold is worth, and a call that wins or loses a showdown against the last bettor."""
        point, setup, me = self.point, self.point.setup, self.point.player
        pot, cost = point.pot + point.to_call, point.to_call
        if stake in ("chips", "rake"):
            rake = setup.payoff.rake
            return cost, pot - (min(rake.share * pot, rake.cap) if rake else 0), 0
        rival = [*point.rivals[:1], *(step.point.player for step in point.this_street if step.move.to)][-1]
        paid = [own + dead for own, dead in zip(point.state.staked, setup.table.dead, strict=True)]

        def worth(winner: int, call: float) -> float:
            changes = {seat: -chips - call * (seat == me) for seat, chips in enumerate(paid)}
            whole = sum(paid) + call
            changes[me] += pot * (winner == me)
            changes[rival] += whole - pot * (winner == me)
            # A bounty is won by whoever takes a player's last chip, and the rest are shared by chips.
            heads = setup.payoff.bounties.values() if setup.payoff.bounties else np.zeros(len(paid))
            left = [stack + changes[seat] for seat, stack in enumerate(setup.table.stacks)]
            taken = sum(head for head, chips in zip(heads, left, strict=True) if not chips)
            pool = setup.payoff.bounties.pool(len(left)) if setup.payoff.bounties else 0
            return self.prize(changes, me) + taken * (winner == me) + (pool - taken) * left[me] / sum(left)

        return worth(rival, 0), worth(me, cost), worth(rival, cost)

    def _in_payoff(self, ev: float) -> float:
        """In the table's chips, or in prize money."""
        setup, view = self.point.setup, self.strategy.view
        if view and (stakes := view.solution.spot.prize_stakes):
            return float(ev / self.strategy.scale * stakes.rates[view.node.player])
        return ev * setup.big_blind / setup.payoff.chips_for_a_unit(setup.table)

    def figures(self, claim: c.Claim) -> Checks:
        """Whether the claim is true of the solution."""
        option: Any = getattr(claim, "option", None)
        worse, better = self.lead > 0, self.lead < 0
        if getattr(claim, "draw", ""):
            yield "the draw", getattr(claim, "draw", "") in draws(self.hand, self.board)
        if isinstance(claim, _ABOUT_A_REPLY):
            yield from self._reply_figures(claim, self.answers(option))
        match claim:
            case c.Price() | c.Return():
                yield from self._price_figures(claim)
            case c.Ranks():
                yield near("ahead", claim.ahead, mean(worse, self.faced))
                yield near("behind", claim.behind, mean(better, self.faced))
                yield self.named(claim.worse, self.faced * worse)
                yield self.named(claim.better, self.faced * better)
            case c.Dominated():
                weights = self.answers(option).stays if option else self.faced
                dominating = np.array([_dominates(other, self.hand) for other in COMBOS.tolist()])
                yield near("dominated", claim.share, mean(dominating, weights))
                yield self.named(claim.hands, weights * dominating)
            case c.Outs():
                yield "behind", mean(better, self.faced) >= 0.5
                yield near("outs", claim.outs, sum(map(self._completes, range(52))))
            case c.Risk():
                yield "all can fold", not any(map(self.point.state.is_all_in, self.point.rivals))
                yield near("risk", claim.risk, self.risk(option))
                yield near(
                    "needed", claim.needed, self.risk(option) / (self.risk(option) + self.decision.pot)
                )
            case c.Size():
                for own, said in ((claim.option, claim.share), (claim.other, claim.other_share)):
                    found = self.answers(own)
                    yield near("share", said, found.stays @ worse if claim.value else found.folds)
                yield near("times", claim.times, self.risk(claim.other) / self.risk(option), 0.05)
            case c.Induces():
                bets = 1 - self.next_node(self.option("check"))["check"]
                yield near("bets", claim.bets, mean(bets, self.faced))
                yield near("worse", claim.worse, mean(worse, self.faced * bets))
            case c.Showdown():
                yield "the made hand", claim.made == made_hand(self.hand, self.board)
                yield near("ahead", claim.ahead, mean(worse, self.faced))
                yield near("equity", claim.equity, mean(self.equity, self.faced))
                yield "closes", claim.closes == (self.point.state.after(Action("check")).actor is None)
            case c.Blocker(what="wins"):
                yield near("wins", claim.share, mean(worse, self.faced))
                yield near("unblocked", claim.unblocked, mean(worse, self.whole))
                side = better if claim.share > claim.unblocked else worse
                yield self.named(claim.hands, self.whole * ~self.free * side)
            case c.Blocker():
                whole = self.answers(self.decision.played, unblocked(self.board))
                yield near("folds", claim.share, self.answers(self.decision.played).folds)
                yield near("unblocked", claim.unblocked, whole.folds)
                yield self.named(claim.hands, whole.stays * ~self.free)
            case c.Pressure():
                players = [self.point.player, self.point.setup.seats.index(claim.seat)]
                one, other = players if claim.is_own else players[::-1]
                stake = min(self.point.setup.table.stacks[player] for player in players)
                lost, now, won = (self.prize({one: n * stake, other: -n * stake}, one) for n in (-1, 0, 1))
                yield near("the bubble factor", claim.factor, (now - lost) / (won - now), 0.05)
            case c.Opening():
                folds = by_combo(self.strategy.freq[self.strategy.moves.index(FOLDS)])
                yield near("plays", claim.plays, 1 - folds.mean())
                yield near("EV", claim.ev, self.evs[option.id])
            case c.Mix():
                yield "both are played", min(option.freq, claim.other.freq) >= 0.1
                yield from self._purpose(claim.other, claim.purpose)
            case c.Margin():
                yield near("loss", claim.loss, grade_of({**self.record, "chosen": option.id})["ev_loss"] or 0)
                yield from self._purpose(claim.best, claim.purpose)
            case c.Equity():
                yield near("equity", claim.equity, mean(self.equity, self.faced))
            case _:
                yield "a solved decision has no such claim", isinstance(claim, _ABOUT_A_REPLY)

    def _price_figures(self, claim: c.Price | c.Return) -> Checks:
        point, ev = self.point, self.evs[self.option("call").id]
        cost = point.to_call / point.setup.big_blind
        if isinstance(claim, c.Return):
            yield near("cost", claim.cost, cost)
            yield near("back", claim.back, cost + ev)
            return
        folded, won, lost = self.outcomes(claim.stake)
        yield near("needed", claim.needed, (folded - lost) / (won - lost))
        yield near("in chips", claim.in_chips, cost / (cost + self.decision.pot))
        yield near("equity", claim.equity, mean(self.equity, self.faced))
        yield "the others", claim.behind + claim.callers + 1 == len(point.rivals)
        if claim.worth is None:
            yield "the betting ends", point.state.after(CALLS).is_over
        else:
            yield near("worth", claim.worth, (folded + self._in_payoff(ev) - lost) / (won - lost))
        if self.board and not point.faces_all_in:
            yield "position", claim.in_position == (point.state.next_street().actor != point.player)

    def _reply_figures(self, claim: c.Claim, found: Answers) -> Checks:
        worse, better, held = self.lead > 0, self.lead < 0, self.faced / self.faced.sum()
        yield near("folds", getattr(claim, "folds", None), found.folds)
        yield near("equity", getattr(claim, "equity", None), mean(self.equity, found.stays))
        match claim:
            case c.Value():
                yield near("worse", claim.worse, mean(worse, found.stays))
                yield "ahead when called", mean(self.equity, found.stays) >= 0.5 - SLACK
                yield self.named(claim.hands, found.stays * worse)
            case c.Bluff():
                yield "better hands fold", mean(better, found.folded) >= 0.25 - SLACK
                yield self.named(claim.hands, found.folded * better)
            case c.Denial():
                yield near("denied", claim.denied, 1 - mean(self.equity, found.folded))
            case c.FoldsWorse():
                yield near("share", claim.share, found.folded @ worse / (held @ worse))
            case c.IntoBetter():
                yield near("better", claim.better_fold, found.folded @ better / (held @ better or 1))
                yield "behind when called", mean(self.equity, found.stays) < 0.5 + SLACK
                yield self.named(claim.hands, found.stays * better)
            case c.FewFolds():
                risk = self.risk(claim.option)
                yield near("needed", claim.needed, risk / (risk + self.decision.pot))
                yield "too few folds", found.folds < claim.needed
            case c.Crowd():
                yield near("plays on", claim.plays_on, 1 - found.folds)
                yield "players", claim.behind == len(self.point.state.live) - 1

    def _purpose(self, option: Option, purpose: str) -> Checks:
        if purpose:
            found = self.answers(option)
            holds = {
                "value": mean(self.equity, found.stays) >= 0.5 - SLACK,
                "bluff": mean(self.lead < 0, found.folded) >= 0.25 - SLACK,
                "protection": found.folded @ (1 - self.equity) > 0.02,
            }
            yield purpose, bool(holds[purpose])

    def _completes(self, card: Card) -> bool:
        """Whether it makes a straight or a flush that the board would not show anyway."""
        if card in (*self.hand, *self.board):
            return False
        now, after = (strength(card_set([*self.hand, *self.board, *more])) for more in ((), (card,)))
        is_own = len(self.board) < 4 or after > strength(card_set([*self.board, card]))
        return (
            is_own
            and after >> CATEGORY_SHIFT in (STRAIGHT, FLUSH, 8)
            and (after >> CATEGORY_SHIFT > now >> CATEGORY_SHIFT)
        )

    def sides(self, claim: c.Claim) -> Checks:
        """Whether what the claim speaks for is graded as right, and what it speaks against is not."""
        played, call, fold = self.decision.played, self.option("call"), self.option("fold")
        option: Any = getattr(claim, "option", None)

        def backs(own: Option) -> tuple[str, bool]:
            return f"it backs {own.id}, a mistake", self.is_right(own)

        def faults(own: Option) -> tuple[str, bool]:
            return f"it faults {own.id}", not (self.is_right(own) and (own == played or own.freq >= 0.1))

        match claim:
            case c.Price(outlook="close") | c.Return(outlook="close"):
                yield "it is close", abs(self.evs[call.id]) <= 0.0201 * self.decision.pot
            case c.Price() | c.Return():
                gains = claim.back > claim.cost if isinstance(claim, c.Return) else _has(claim) > claim.needed
                yield "the figures give the outlook", gains == (claim.outlook == "gains")
                yield faults(fold if gains else call)
                yield "the better of the two", gains == (self.evs[call.id] > 0)
            case c.Outs() | c.Ranks(worse=(_, *_)):
                yield backs(call)
            case c.Blocker(what="wins") if claim.share > claim.unblocked:
                yield backs(call)
            case c.Ranks() | c.Dominated(option=None) | c.Blocker(what="wins"):
                yield faults(call)
            case c.Value() | c.Bluff() | c.Denial() | c.Steal() | c.Equity():
                yield backs(option)
            case c.Blocker():
                yield backs(played)
            case c.Induces() | c.Showdown():
                yield backs(self.option("check"))
            case c.FoldsWorse() | c.IntoBetter() | c.FewFolds() | c.Crowd() | c.Risk() | c.Dominated():
                yield faults(option)
            case c.Size():
                yield backs(option)
                yield faults(claim.other)
            case c.Pressure():
                yield (faults if claim.is_own else backs)(self.decision.options[-1])
            case c.Opening() if abs(claim.ev) > 0.0201 * self.decision.pot:
                yield faults(fold if claim.ev > 0 else option)
            case c.Mix():
                yield backs(option)
                yield backs(claim.other)
            case c.Margin():
                yield backs(claim.best)
                yield "slight or a mistake", claim.is_slight == self.is_right(option)


_ABOUT_A_REPLY = (c.Value, c.Bluff, c.Denial, c.Steal, c.FoldsWorse, c.IntoBetter, c.FewFolds, c.Crowd)


def _has(claim: c.Price) -> float:
    return claim.equity if claim.worth is None else claim.worth


def _turns(follower: Follower) -> Iterator[tuple[int, Floats, Floats]]:
    while follower.state.actor is not None:
        found = finish(follower.strategy())
        assert isinstance(found, Strategy)
        yield follower.state.player, by_combo(found.range), by_combo(found.freq[found.moves.index(FOLDS)])
        follower = follower.after(FOLDS)


def _dominates(other: list[Card], hand: Cards) -> bool:
    theirs, own = [card // 4 for card in other], [card // 4 for card in hand]
    return (
        len({*theirs, *own}) == 3
        and len({*theirs} & {*own}) == 1
        and (len({*theirs}) == len({*own}) and sum(theirs) > sum(own))
    )
