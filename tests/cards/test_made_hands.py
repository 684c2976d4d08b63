"""Cases read off their cards, and textbook counts of combos."""

from itertools import combinations_with_replacement, cycle

import pytest
from hypothesis import given
from hypothesis import strategies as st

from pycore.cards.combos import unblocked
from pycore.cards.deck import format_cards, parse_cards
from pycore.cards.made_hands import MADE, draw_outs, draws, holdings, made_hand, outs
from pycore.cards.texture import texture


@pytest.mark.parametrize(
    ("hand", "board", "made", "drawing"),
    [
        ("AhAd", "Ks9d4c", "overpair", ""),
        ("AhKd", "Ks9h4c", "top_pair", ""),
        ("QhQc", "Ks9d4c", "middle_pair", ""),
        ("8h8c", "Ks9d4c", "weak_pair", ""),
        ("9h9c", "Ks9d4c", "set", ""),
        ("Kh9c", "Ks9d4c", "two_pair", ""),
        ("Ah9c", "Ks9d9h", "trips", ""),
        ("AhKc", "Ks9d9h", "top_pair", ""),
        ("Kh4c", "Ks4d9h9c", "top_pair", ""),
        ("3h3c", "KsKd9h9c", "nothing", ""),
        ("3h3c", "9s9d9h", "full_house", ""),
        ("AhQc", "9s9d9h9c2d", "ace_high", ""),
        ("AhAc", "9s8d7h6c5d", "nothing", ""),
        ("Th2c", "9s8d7h6c5d", "straight", ""),
        ("2s3d", "KsJs9s7s5s", "nothing", ""),
        ("As2s", "Ks9s4s", "flush", ""),
        ("QsJs", "Ts9s2c", "nothing", "combo_draw flush_draw open_ended overcards"),
        ("Ah5h", "4s3h9c", "ace_high", "gutshot backdoor_flush"),
        ("Jh7d", "Ks9hTc", "nothing", "open_ended"),
        ("AhKd", "QsJh2c", "ace_high", "gutshot overcards"),
        ("2h2d", "9s8s7s6s", "weak_pair", ""),
        ("QsJs", "Ts9s2c3d4h", "nothing", ""),
    ],
)
def test_holdings(hand, board, made, drawing):
    cards = parse_cards(hand), parse_cards(board)
    assert (made_hand(*cards), " ".join(draws(*cards))) == (made, drawing)


def test_combos_on_a_two_tone_flop():
    counts = {key: int(mask.sum()) for key, mask in holdings(parse_cards("Ks9s4c")).items()}
    assert [counts[key] for key in ("set", "two_pair", "overpair", "top_pair", "flush_draw")] == [
        9,
        27,
        6,
        120,
        55,
    ]


@given(st.lists(st.integers(0, 51), min_size=3, max_size=5, unique=True))
def test_each_possible_hand_has_made_exactly_one_thing(board):
    held = holdings(board)
    assert (sum(held[key].astype(int) for key in MADE) == unblocked(board)).all()


def test_outs():
    hand, board = parse_cards("QsJs"), parse_cards("Ts9s2c")
    assert len(draw_outs(hand, board)) == 15
    clean = format_cards(outs(hand, parse_cards("ThTd"), board))
    assert (len(clean) // 2, "2s" in clean) == (14, False)


@pytest.mark.parametrize(
    ("board", "words"),
    [
        ("Ks7d2c", "K-high rainbow unpaired disconnected dry"),
        ("Ks9s4c", "K-high two-tone unpaired disconnected semi-wet"),
        ("Ts9d2c", "T-high rainbow unpaired connected semi-wet"),
        ("9s8s7d", "9-high two-tone unpaired straight possible wet"),
        ("JhTh4c", "J-high two-tone unpaired connected wet"),
        ("AsAd5c", "A-high rainbow paired disconnected dry"),
        ("Ks8s3s2d2h", "K-high flush possible paired"),
    ],
)
def test_texture(board, words):
    assert " ".join(texture(parse_cards(board)).words) == words


def test_a_flops_connection_and_wetness_are_what_its_hands_can_hold():
    """The oracle goes through every combo, so each third set of ranks is tried, in suits that take turns."""
    colourings = cycle([(0, 1, 2), (3, 3, 1), (2, 2, 2), (1, 0, 1)])
    for ranks in list(combinations_with_replacement(range(13), 3))[::3]:
        flops = ([4 * rank + suit for rank, suit in zip(ranks, suits, strict=True)] for suits in colourings)
        flop = next(flop for flop in flops if len(set(flop)) == 3)
        held = holdings(flop)
        kinds = [("straight", held["straight"].any()), ("connected", held["open_ended"].any())]
        assert texture(flop).connection == next((kind for kind, has in kinds if has), "disconnected")
        wet = (
            held["straight_flush"]
            | held["flush"]
            | held["straight"]
            | held["flush_draw"]
            | held["open_ended"]
        )
        assert texture(flop).wetness == pytest.approx(wet.sum() / unblocked(flop).sum())
