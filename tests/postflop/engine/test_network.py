import json

import numpy as np
import pytest

from pocketnash.jobs.manifest import recorded
from pycore import data
from pycore.cards.combos import COMBO_BITS, unblocked
from pycore.cards.deck import SUIT_RENAMINGS, parse_cards
from pycore.cards.evaluator import combo_strengths
from pycore.errors import InputError
from pycore.postflop.engine import features
from pycore.postflop.engine.game import FlopGame
from pycore.postflop.engine.groups import Turn, tabulate
from pycore.postflop.engine.network import NETWORK_FILE, Appraiser, Network, load_network
from pycore.postflop.engine.prospects import Prospects
from pycore.postflop.engine.search import search
from pycore.postflop.solver.layout import COMBO_RENAMINGS
from tests.postflop.engine.spots import IP, OOP, flop

BOARDS = ["Ks9d4c2h", "Ks9s4c4h", "JhTh5c4c", "Qs8s3sQd", "As8s3s2s", "7s7h7d7c"]
EVERY_HAND = np.ones((2, 1326), dtype=bool)


def random_ranges(board, count=3):
    return np.random.default_rng(0).random((count, 2, 1326)) ** 6 * unblocked(board)


def corrections(board, ranges, ratios):
    return Appraiser([Turn(board)], EVERY_HAND, load_network().weights).corrections(
        ranges, Prospects.for_chips(ratios)
    )


@pytest.mark.parametrize("board", [*map(parse_cards, BOARDS)], ids=BOARDS)
def test_a_groups_combos_are_equally_strong_on_every_river(board):
    """Oracle: the evaluator."""
    group_of = tabulate([Turn(board)], EVERY_HAND).group_of[0]
    assert np.array_equal(group_of >= 0, unblocked(board))
    for river in set(range(52)) - set(board):
        live = unblocked((*board, river))
        pairs = set(zip(group_of[live], combo_strengths((*board, river))[live], strict=True))
        assert len(pairs) == len(set(group_of[live]))


@pytest.mark.parametrize("board", [*map(parse_cards, BOARDS[:4])], ids=BOARDS[:4])
def test_the_mean_standing_is_equity_without_card_removal(board):
    """Oracle: every river, combo by combo. Groups average what a river removes, so they agree nearly."""
    ranges, appraiser = random_ranges(board, 1), Appraiser([Turn(board)], EVERY_HAND)
    found = appraiser.features(ranges)[1][0, 0, appraiser.tables.group_of[0], features.RIVAL_SPREAD]
    total = np.zeros(1326)
    for river in set(range(52)) - set(board):
        live, strengths = unblocked((*board, river)), combo_strengths((*board, river))
        rivals = ranges[0, 1] * live
        total += live * (
            np.sign(strengths[:, None] - strengths).astype(np.float32) @ rivals / rivals.sum() + 1
        )
    assert found[unblocked(board)] == pytest.approx(total[unblocked(board)] / 92, abs=0.01)


def test_what_one_range_gains_the_other_loses():
    """Oracle: a sum over every pair of combos."""
    board = parse_cards(BOARDS[1])
    ranges = random_ranges(board, 9)
    found = corrections(board, ranges, np.geomspace(0.1, 30, 9))
    apart = COMBO_BITS[:, None] & COMBO_BITS == 0
    for (first, second), (own, other) in zip(ranges, found, strict=True):
        deals = first[:, None] * second * apart
        assert (deals * (own[:, None] + other)).sum() / deals.sum() == pytest.approx(0, abs=1e-9)
    assert np.abs(found[-1]).max() > 0.2


@pytest.mark.parametrize("board", [*map(parse_cards, BOARDS)], ids=BOARDS)
def test_the_names_of_suits_and_the_order_of_cards_do_not_matter(board):
    ranges, ratios = random_ranges(board), np.array([0.5, 3, 12])
    combos, renamed = COMBO_RENAMINGS[17], np.zeros_like(ranges)
    renamed[:, :, combos] = ranges
    other = corrections(tuple(SUIT_RENAMINGS[17, board[::-1]].tolist()), renamed, ratios)
    assert other[:, :, combos] == pytest.approx(corrections(board, ranges, ratios), abs=1e-4)


@pytest.mark.parametrize("board", ["Qh7h2c", "Qh7h2h", "QhQs2c"])
def test_turns_that_a_symmetry_exchanges_can_run_once(board):
    """Oracle: all 49 turns."""
    game, network = FlopGame(flop(board)), load_network()
    turns = [Turn((*game.spot.board, card)) for card in game.spot.next_cards(game.spot.board)]
    given = game.spot.weights[None], Prospects.for_chips(np.array([4.0]))
    every_turn = Appraiser(turns, game.hands, network.weights).corrections(*given)
    assert len(game.symmetries) > 1
    assert network.leaves(game)(*given) == pytest.approx(every_turn, abs=1e-4)


def test_the_weights_are_those_that_the_manifest_records():
    network = load_network()
    assert recorded(NETWORK_FILE)["inputs"]["turn_solves"] == network.turn_solves
    assert 100_000 < network.size < 200_000


def test_another_format_is_refused():
    with pytest.raises(InputError, match="format 1"):
        Network(data.arrays(NETWORK_FILE) | {"version": np.array(1)})


def test_webassembly_gives_the_native_answers(app):
    """Oracle: the native kernels. After two iterations, rounding has had no time to grow."""
    browser = app.python(
        f"""
import numpy as np
from pycore.cards.deck import parse_cards
from pycore.cards.ranges import parse_range
from pycore.data import unpack
from pycore.postflop.engine.network import Network
from pycore.postflop.engine.search import search
from pycore.postflop.library.betting import flop_menu
from pycore.postflop.spot import Spot
ranges = np.stack([parse_range(text) for text in {json.dumps([OOP, IP])}])
spot = Spot(parse_cards("Qh7h2c"), ranges, flop_menu(10, 40, 1))
network = Network(unpack(bytes.fromhex({data.read(NETWORK_FILE).hex()!r})))
result = [search(spot, network.leaves, count).at().action_ev.tolist() for count in (0, 2)]"""
    )
    for count, found in zip((0, 2), browser, strict=True):
        assert np.array(found) == pytest.approx(search(flop(), iterations=count).at().action_ev, abs=0.01)
