"""Every claim is true of the solution by the oracle's own count, and none argues against its verdict."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

import pocketnash  # noqa: F401
from pycore.cards.combos import COMBOS, unblocked
from pycore.cards.deck import parse_cards
from pycore.cards.equity import equities, hand_range
from pycore.cards.hand_kinds import hand_kind, hand_kinds
from pycore.cards.ranges import parse_range
from pycore.payoffs.bounties import Bounties
from pycore.payoffs.icm import Prizes
from pycore.payoffs.payoff import Payoff
from pycore.payoffs.rake import Rake
from pycore.postflop.sizes import parse_sizes
from pycore.postflop.solver.solver import Solver
from pycore.postflop.spot import Spot
from pycore.postflop.tree import Menu
from pycore.postflop.views import Solution
from pycore.reasons import claims
from pycore.reasons.choosing import claims_for
from pycore.reasons.evidence import evidence_at
from pycore.reasons.price import calling_option, price
from pycore.reasons.wording import why
from pycore.strategy.follower import Follower
from pycore.strategy.sources.given import given_setup, given_source
from pycore.table.streets import RIVER, TURN
from tests.reasons.auditing import audit
from tests.reasons.decisions import chart, line, push_fold, street, verdicts
from tests.reasons.oracle import Oracle
from tests.strategy.test_heads_up import FLOP, TO_THE_RIVER, without_a_solution

PRIZES = Prizes((50, 30, 20))
STACKS = [12, 6, 20, 9]


def assert_sound(followers, hands, kinds):
    random = Random(0)
    found = audit(verdict for follower in followers for verdict in verdicts(follower, random, hands))
    assert (found.false, found.contrary) == ([], [])
    assert set(kinds.split()) <= set(found.kinds)
    assert all(said.endswith(".") and len(said) < 300 for said in found.said)


@pytest.mark.parametrize(
    ("start", "kinds"),
    [
        (
            lambda: chart("cash-6-100-rake-4"),
            "Price Crowd Steal Value Bluff Dominated FewFolds Opening Mix Margin",
        ),
        (lambda: push_fold(STACKS, Payoff(PRIZES)), "Price Pressure Steal Crowd"),
        (lambda: push_fold(STACKS, Payoff(PRIZES, Bounties((10,) * 4, 1))), "Price Steal"),
    ],
    ids=["rake", "prizes", "bounties"],
)
def test_before_the_flop(start, kinds):
    random = Random(0)
    assert_sound([follower for _ in range(3) for follower in line(start(), random)], 3, kinds)


@pytest.mark.parametrize(
    ("board", "kinds"),
    [
        ("Kh9h5c4d", "Price Value Bluff Showdown IntoBetter Ranks Size Mix"),
        ("Kh9h5c4d2h", "Price Value Bluff Showdown IntoBetter Ranks Size Blocker"),
    ],
)
def test_after_the_flop(board, kinds):
    ranges = np.stack([parse_range("55-99,KTs,K9s,QJs,T9s,87s,76s,A5s"), parse_range("TT+,AQ+,KQs,JTs,A4s")])
    bets = {(on, player): parse_sizes("33%, 100%") for on in (TURN, RIVER) for player in (0, 1)}
    solver = Solver(Spot(parse_cards(board), ranges, Menu(10, 20, bets)))
    solver.solve(0.2)
    solution = Solution(solver)
    start = Follower.start(given_setup(solution, 1), given_source(solution), solution.spot.board)
    assert_sound([one for one in street(start) if one.state.actor is not None], 10, kinds)


@pytest.mark.parametrize(
    ("payoff", "stake"),
    [(Payoff(rake=Rake(0.05)), "rake"), (Payoff(replace(PRIZES, field=(5000, 25000))), "prizes")],
)
def test_a_real_pot_that_became_heads_up_on_the_river(payoff, stake):
    checked_to = without_a_solution([12, 30, 30], f"{TO_THE_RIVER} x b3000 f", payoff=payoff)
    assert_sound([checked_to], 8, "Price")
    evidence = evidence_at(checked_to, parse_cards("KdJc"))
    found = price(evidence, calling_option(evidence))
    assert (found.stake, found.in_chips) == (stake, 0.25)
    assert found.needed > 0.26


def test_a_call_behind_two_all_ins_is_priced_against_both():
    follower = without_a_solution([10, 10, 30], f"r2000 c c {FLOP} x x x 2c b8000 c")
    hand = parse_cards("KdJc")
    evidence = evidence_at(follower, hand)
    (found,) = claims_for(evidence, None)
    both = equities([hand_range(hand), *follower.ranges()[:2]], follower.board).equity[0]
    assert (found.needed, found.equity) == pytest.approx((8 / 30, both), abs=0.01)
    assert "against 2 opponents" in why(evidence, None)


def test_the_oracle_catches_a_wrong_figure_and_a_claim_for_the_wrong_side():
    every = verdicts(chart("cash-6-100"), Random(0), 8)
    verdict, crowd = next(
        (verdict, claim)
        for verdict in every
        for claim in claims_for(verdict.evidence, verdict.record["chosen"])
        if isinstance(claim, claims.Crowd)
    )
    oracle = Oracle(verdict)
    assert not all(holds for _, holds in oracle.figures(replace(crowd, equity=crowd.equity + 0.01)))
    steal = claims.Steal(crowd.option, 1 - crowd.plays_on, crowd.equity)
    assert all(holds for _, holds in oracle.figures(steal))
    assert not all(holds for _, holds in oracle.sides(steal))


@pytest.mark.parametrize("board", ["Kh9h5c", "7s7d8s6c", "AsKsQsJs2d"])
def test_the_kinds_of_all_combos_are_those_of_each(board):
    cards = parse_cards(board)
    found = [(combo, kind) for kind, mask in hand_kinds(cards).items() for combo in np.flatnonzero(mask)]
    free = np.flatnonzero(unblocked(cards))
    assert sorted(found) == [(combo, hand_kind(COMBOS[combo].tolist(), cards)) for combo in free]
