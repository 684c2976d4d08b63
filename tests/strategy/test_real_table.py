"""Which game answers a real table before the flop."""

import numpy as np
import pytest

from pycore.cards.combos import CLASS_SIZES, COMBO_INDEX
from pycore.cards.deck import parse_cards
from pycore.grading.records import grade_of, is_graded
from pycore.hands.summary import ev_loss
from pycore.payoffs.icm import Prizes
from pycore.payoffs.payoff import Payoff
from pycore.payoffs.rake import Rake
from pycore.preflop.charts.games import SHIPPED
from pycore.steps import finish
from pycore.strategy.follower import Follower
from pycore.strategy.preflop.reading import read
from pycore.strategy.recording import read_move
from pycore.strategy.tables import shipped_key
from pycore.trainer.games import seat_game
from tests.strategy.test_follower import ACES, BB, RAGS, recorded, seated


def reading(stacks, line="", move="f", hand=ACES, **options):
    follower = seated(stacks, line, any_size=True, **options)
    follower = follower.knowing({follower.state.actor: hand}).playing(read_move(move))
    return finish(read(follower.point, follower.foresight))


def raked(share, cap):
    return {"payoff": Payoff(rake=Rake(share, cap * BB))}


def test_each_shipped_game_for_chips_answers_its_own_table():
    for shipped in SHIPPED.values():
        follower = seat_game(shipped.game).follower
        if follower.setup.plays_for_chips:
            assert shipped_key(finish(read(follower.point, follower.foresight)).spot.game) == shipped.key


@pytest.mark.parametrize(
    ("stacks", "options", "key"),
    [
        ([110, 95, 100, 140, 62, 104], raked(0.045, 10), "cash-6-100-rake-4"),
        ([100] * 5, raked(0.05, 0.5), "cash-6-100-rake-0.6"),
        ([400] * 6, {}, "cash-6-200"),
        ([100] * 8, {}, "cash-9-100"),
        ([45, 12, 75, 75, 75, 30, 75, 75, 75], {}, "cash-9-100"),
        ([90, 130], {}, "cash-2-100"),
        ([31] * 9, {"ante": 125}, "mtt-9-30"),
        ([24] * 3, {"prizes": Prizes((100,))}, "spin-3-25"),
    ],
)
def test_a_table_near_a_shipped_game_is_read_from_it(stacks, options, key):
    assert shipped_key(reading(stacks, **options).spot.game) == key


@pytest.mark.parametrize(
    ("stacks", "options"),
    [
        ([100, 2, 100, 100, 100, 100], {}),
        ([25] * 9, {}),
        ([100] * 6, {"straddle": True}),
        ([100] * 6, {"ante": 400}),
        ([100] * 6, raked(0.1, 3)),
        ([40] * 6, {"ante": 125, "prizes": Prizes((50, 30, 20))}),
    ],
)
def test_any_other_table_is_solved(stacks, options):
    assert reading(stacks, **options).kind in ("rounded", "own")


def test_the_stacks_must_be_nearer_once_much_of_them_goes_in():
    def kind(line, move):
        return reading([50] * 9, line, move).kind

    assert [kind("", "r2500"), kind("r2500", "r7500")] == ["shipped"] * 2
    assert {kind("", "r25000"), kind("r2500 r7500", "c")} <= {"rounded", "own"}


def test_a_near_size_at_a_wrong_price_is_solved_in_the_shipped_game():
    same, cheaper = (reading([100] * 6, f"f f f {size} f", "c") for size in ("r2700", "r2270"))
    assert (same.kind, cheaper.kind) == ("shipped", "shipped")
    assert [one.spot.raises[0].to for one in (same, cheaper)] == [2.5, 2.3]


def test_only_a_clear_fold_is_settled_by_a_rougher_likeness():
    stacks, close = [100, 2, 100, 100, 100, 100], parse_cards("Ah5h")
    kinds = [
        reading(stacks, move=move, hand=own).kind
        for move, own in (("f", RAGS), ("r2500", RAGS), ("f", close))
    ]
    assert kinds == ["clear fold", "own", "own"]


def test_tables_that_differ_by_little_share_a_solve_without_those_who_folded():
    one, other = ([98, 14.2, 57, 230, 100, 13.9], [101, 13.8, 100, 12, 80, 99, 14.1])
    game = reading(one, "f f f", **raked(0.05, 3)).spot.game
    assert game == reading(other, "f f f f", **raked(0.05, 3)).spot.game
    assert game.table.stacks == (14, 14, 14)


def test_those_who_folded_leave_their_antes_in_the_pot_and_their_stacks_in_the_tournament():
    spot = reading([30, 20, 11, 12, 13, 40], "f f f", ante=125, prizes=Prizes((50, 30, 20))).spot
    prizes = spot.game.payoff.prizes
    assert (spot.pot, prizes.field) == (1.5 + 6 * 0.125, (10.875, 11.875, 12.875))
    assert spot.state.stacks == (39.875, 29.875, 19.875)


def test_an_all_in_is_valued_at_its_own_stack():
    assert reading([100] * 5 + [80], "f f f", "r2500").kind == "shipped"
    assert reading([100] * 5 + [80], "f f f", "r80000").played.to == pytest.approx(80, rel=0.02)


@pytest.mark.parametrize(
    ("stacks", "line", "options", "move"),
    [
        ([30, 30, 30], "", {"straddle": True}, "c"),
        ([30, 30, 30], "r5000 c", {"straddle": True}, "r30000"),
        ([15] * 3, "", {"tournament": True}, "c"),
        ([12] * 3, "", {"tournament": True}, "r6000"),
        ([40, 40, 5], "r5000", {"tournament": True}, "f"),
        ([20, 2.45, 20], "r2400 f", {}, "r2450"),
    ],
)
def test_what_no_chart_has_is_graded_within_what_could_be_won_and_can_be_dealt_again(
    stacks, line, options, move
):
    follower = seated(stacks, line, any_size=True, **options)
    record = recorded(follower, ACES, move)
    assert is_graded(record), record["reason"]
    assert ev_loss(record) <= sum(stacks) - stacks[follower.state.actor] + 2
    assert Follower.again(record).record(ACES, read_move(move)) == record


def test_a_limp_hands_on_the_range_that_would_make_it():
    ranges = seated([100] * 6, "f f f c f x", any_size=True).next_street(parse_cards("Ks8h3d")).ranges()
    limps = [ranges[5, COMBO_INDEX[parse_cards(cards)]] for cards in ("7c2d", "Tc9c")]
    assert 5 * limps[0] < limps[1]


def test_the_rake_tightens_the_big_blinds_calls_and_is_stored():
    tables = [
        seated([100] * 6, "f f f r2500 f", any_size=True, **options) for options in ({}, raked(0.05, 3))
    ]
    free, paid = (np.average(table.advice(ACES).strategy.freq[0], weights=CLASS_SIZES) for table in tables)
    assert free + 0.03 < paid
    record = tables[1].record(ACES, read_move("f"))
    assert Follower.again(record).setup.payoff == tables[1].setup.payoff
    assert grade_of(record)["grade"] == "Blunder"
