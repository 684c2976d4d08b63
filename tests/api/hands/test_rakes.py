"""The rake of a room and stake. Oracle: pots that are raked by a known rule."""

import math
from random import Random

import pytest

from pycore import api
from pycore.hands.rakes import ENOUGH_POTS, MOST_SHARE, rake_of, telling
from pycore.payoffs.rake import Rake
from tests.api.hands.test_review import FOLDED_ACES, hand, reviewed

FLOP = (
    "d dh p2 AhKd, p3 f, p4 f, p5 f, p6 cbr 2.5, p1 f, p2 cc, "
    "d db Ks7h3d, p2 cbr {}, p6 cc, d db 2c, p2 cbr 9, p6 f"
)


@pytest.mark.parametrize(
    ("cents", "share", "cap"), [(10, 0.045, 10), (50, 0.05, 4), (200, 0.05, 1.5), (1000, 0.045, 0.3)]
)
def test_the_share_and_the_cap_are_found_though_rooms_round_down(cents, share, cap):
    random = Random(0)
    pots = [round(2 * 300 ** random.random() * cents) for _ in range(200)]
    seen = telling((pot / cents, min(math.floor(share * pot), cap * cents) / cents) for pot in pots)
    assert len(seen) == ENOUGH_POTS
    found = rake_of(seen)
    assert (found.share, found.cap) == (pytest.approx(share, abs=0.003), cap)


def test_small_pots_alone_show_no_cap_and_unraked_ones_no_rake():
    assert rake_of([(6, 0.3), (10, 0.5)]) == Rake(0.05, 4)
    assert rake_of([(6, 0), (100, 0)]) is None


def test_a_jackpots_fee_in_one_of_a_few_pots_does_not_set_the_share():
    # 5% up to 3 bb, and 1.5 bb more from a pot of 30 bb.
    pots = [(10, 0.5), (20, 1), (30, 3), (90, 4.5), (100, 4.5)]
    assert rake_of(pots) == Rake(0.05, 4.5)


def test_each_stake_learns_from_its_own_flops_and_adds_to_what_is_known():
    small, large = hand(FLOP.format(2.25), rake=0.5), hand(FLOP.format(47.25), rake=3)
    others = [hand(FOLDED_ACES), hand(FLOP.format(5), tournament="1")]
    known = api.call("review.rakes", {"hands": [small, *others]})["rakes"]
    [found] = api.call("review.rakes", {"hands": [large], "known": known})["rakes"].values()
    assert found == {"rake": 0.05, "rake_cap": 3, "pots": [(10, 0.5), (100, 3)], "settled": False}


def test_a_shared_hand_brings_its_rake():
    record, rake = hand(FOLDED_ACES, hero=1), {"rake": 0.05, "rake_cap": 3}
    shared = api.call("hands.shared", api.call("hands.share", {"record": record, **rake}))
    assert shared["rake"] == rake
    assert "The rake is 5%, up to 3 bb." in reviewed(record, **rake)["decisions"][0]["notes"]


def test_a_flat_fee_from_one_small_pot_still_lets_the_hand_be_graded():
    record = hand(FLOP.format(1), hero=1, rake=2.5)
    [found] = api.call("review.rakes", {"hands": [record]})["rakes"].values()
    assert found["rake"] == MOST_SHARE
    assert reviewed(record, "preflop", rake=found["rake"], rake_cap=found["rake_cap"])["summary"]["decisions"]
