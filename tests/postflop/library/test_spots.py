from dataclasses import replace
from random import Random

import numpy as np
import pytest

from pocketnash.jobs.library_spots import freeze
from pocketnash.paths import DATA
from pycore.cards.combos import COMBO_CLASS
from pycore.cards.deck import format_cards
from pycore.cards.ranges import parse_range
from pycore.errors import InputError
from pycore.postflop.library.solving import MOST_BYTES, MOST_GAIN
from pycore.postflop.library.stored import Library
from pycore.preflop.charts.shipped import load_six_max
from pycore.preflop.lines import follow
from tests.postflop.library.tiny import FLOP, TINY


def test_freezing_takes_the_charts_ranges_to_the_nearest_percent(tmp_path):
    assert len(freeze(tmp_path)) == 13
    spot = Library(lambda name: (tmp_path / name).read_bytes()).spot("100bb-btn-sb-3bet")
    assert (spot.seats, spot.aggressor, spot.pot, spot.stack) == (("SB", "BTN"), 0, 11 + 11 + 1, 100 - 11)
    chart = load_six_max(100)
    ranges = chart.ranges(follow(chart.game, "fold fold fold open 3bet fold call"))[[4, 3]]
    assert np.abs([parse_range(text) for text in spot.ranges] - ranges[:, COMBO_CLASS]).max() <= 0.00501
    assert freeze(tmp_path) == []


def test_every_flop_offers_two_bets_to_the_aggressor_one_to_the_caller_and_a_real_raise():
    for spot in Library().spots.values():
        for player, node in enumerate((spot.tree, spot.tree.children[0])):
            assert [action.kind for action in node.actions[1:]] == ["bet"] * (1 + (player == spot.aggressor))
            for bet, facing in zip(node.actions[1:], node.children[1:], strict=True):
                # A raise must at least double the bet, and one of over half the stack commits to the rest.
                assert facing.actions[-1].kind == "raise" or bet.to > spot.stack / 4


def test_the_fingerprint_follows_the_game_and_not_its_description():
    same = replace(TINY, title="Other", ranges=("KQs:50%, 76s, 99", TINY.ranges[1]))
    others = [
        {"ranges": ("99,76s,KQs:0.51", TINY.ranges[1])},
        {"stack": 6.5},
        {"pot": 5.01},
        {"aggressor": 0},
    ]
    assert same.fingerprint == TINY.fingerprint
    assert len({TINY.fingerprint, *(replace(TINY, **change).fingerprint for change in others)}) == 5


def test_a_range_that_names_suits_is_refused():
    with pytest.raises(InputError, match="names suits"):
        replace(TINY, ranges=("AhKh", "QQ")).on(FLOP)


def test_every_spot_has_a_file_for_every_flop():
    library = Library()
    names = {f"{format_cards(flop)}.flop" for flop in library.flops}
    assert len(names) == 575
    for spot in library.spots:
        assert {path.name for path in (DATA / "library" / spot).iterdir()} == {*names, "manifest.json"}


def test_a_sample_of_the_shipped_entries_is_current_accurate_and_small():
    """`pocketnash library` checks them all."""
    library = Library()
    library.flops = Random(1).sample(library.flops, 20)
    assert len(library.spots) == 13
    for spot in library.spots.values():
        survey = library.survey(spot)
        assert list(survey.headers) == library.flops
        assert max(header.accuracy.gain for header in survey.headers.values()) <= MOST_GAIN
        assert max(survey.sizes) <= MOST_BYTES
