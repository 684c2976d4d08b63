"""The follower, against the charts and solvers that it reads from."""

import gc
import json
import weakref
from pathlib import Path
from random import Random

import numpy as np
import pytest

from pycore import api
from pycore.cards.combos import CLASS_INDEX, COMBO_CLASS, COMBO_INDEX
from pycore.cards.deck import parse_cards
from pycore.cards.ranges import parse_range
from pycore.errors import InputError
from pycore.grading.constants import MILD_LEVEL, NEVER
from pycore.grading.grades import grade
from pycore.grading.records import decision_of, grade_of, is_graded
from pycore.grading.situation import Situation
from pycore.payoffs.icm import Prizes
from pycore.payoffs.payoff import Payoff
from pycore.postflop.sizes import parse_sizes
from pycore.postflop.solver.solver import Solver
from pycore.postflop.spot import Spot
from pycore.postflop.tree import Menu as Sizes
from pycore.postflop.views import Solution
from pycore.preflop.charts.games import GAMES
from pycore.preflop.charts.shipped import load_six_max
from pycore.preflop.lines import follow
from pycore.preflop.pushfold.game import PushFoldGame
from pycore.preflop.pushfold.solver import solve
from pycore.strategy.advice import from_thumb
from pycore.strategy.follower import Follower
from pycore.strategy.postflop.pots import library
from pycore.strategy.recording import read_move
from pycore.strategy.setup import Setup
from pycore.strategy.situations import situation_of
from pycore.strategy.sources.given import given_setup, given_source
from pycore.strategy.sources.thumb import rough_play
from pycore.strategy.thumb_rules import rough_strength
from pycore.table.actions import ANTE, BIG_BLIND, SMALL_BLIND, STRADDLE
from pycore.table.streets import RIVER
from pycore.table.table import Table

BB = 1000
ACES, RAGS = parse_cards("AhAd"), parse_cards("7c2d")
BUTTON_OPENS = "f f f r2500 f c"


def seated(stacks, line="", ante=0, straddle=False, prizes=None, **options):
    """Stacks are in big blinds, from the button's left. Cards in the line are dealt."""
    small, big = (1, 0) if len(stacks) == 2 else (0, 1)
    posts = [(ANTE, player, ante) for player in range(len(stacks))]
    posts += [(SMALL_BLIND, small, BB // 2), (BIG_BLIND, big, BB), *[(STRADDLE, 2, 2 * BB)] * straddle]
    table = Table.posted([round(stack * BB) for stack in stacks], BB, posts)._replace(rules="strict")
    options |= {"payoff": Payoff(prizes), "tournament": True} if prizes else {}
    return played(Follower.start(Setup(table, **options)), line)


def played(follower, line):
    for word in line.split():
        if word[0] in "fxcbr":
            follower = follower.after(read_move(word))
        else:
            follower = follower.next_street((*follower.board, *parse_cards(word)))
    return follower


def recorded(follower, hand, word):
    """As the review does it, which knows the move beforehand."""
    return follower.playing(read_move(word)).record(hand, read_move(word))


def chart(depth, line):
    return load_six_max(depth).node(follow(GAMES[depth], line))


def library_flop():
    return next(flop for flop in library.flops if library.holds("100bb-btn-bb", flop))


def on_library_flop(line="", **options):
    return played(seated([100] * 6, BUTTON_OPENS, **options).next_street(library_flop()), line)


def likeliest(follower):
    """A hand that the player to act holds often here."""
    combo = int(follower.ranges()[follower.state.actor].argmax())
    return tuple(int(card) for card in np.argwhere(combo == COMBO_INDEX)[0])


@pytest.mark.parametrize(
    ("stacks", "line", "depth", "chart_line"),
    [
        ([100] * 6, "f f f r2500 f", 100, "fold fold fold raise fold"),
        ([100] * 6, "f f r2500 r7500 f f", 100, "fold fold raise raise fold fold"),
        ([115] * 6, "", 100, ""),
        ([100] * 4, "", 100, "fold fold"),
        ([100] * 7, "f r2500 c", 100, "raise call"),
        ([100, 100, 100, 100, 100, 43], "f f f", 40, "fold fold fold"),
        ([100, 100, 100, 100, 100, 24], "f f f r2000 f", 25, "fold fold fold raise fold"),
        ([20] * 6, "f f f r19875", 20, "fold fold fold all-in"),
    ],
)
def test_a_table_reads_the_chart_with_as_many_players_left_to_act(stacks, line, depth, chart_line):
    ante = round(BB * GAMES[depth].ante)
    advice, node = seated(stacks, line, ante).advice(ACES), chart(depth, chart_line)
    assert advice.source == "chart"
    np.testing.assert_allclose(advice.freq, node.freq[:, COMBO_CLASS])


def test_an_all_in_is_called_at_its_real_price():
    """Closed form: equity in the final pot, less the cost. The chart's four folds move it by up to 2%."""
    follower = seated([11, 11], "r11000")
    advice = follower.advice(ACES)
    np.testing.assert_allclose(advice.evs[1], advice.equity * 22 - 10, atol=0.02 * 22)


def test_the_big_blind_defends_more_against_a_smaller_raise():
    folds = [seated([100] * 6, f"f f f r{to} f").advice(ACES).freq[0] for to in (2000, 2500, 3000)]
    assert folds[0].mean() + 0.05 < folds[1].mean() < folds[2].mean() - 0.05


def test_a_loss_is_the_charts_share_of_the_pot():
    node = chart(100, "fold fold fold raise")
    record = seated([100] * 6, "f f f r2500").record(ACES, read_move("f"))
    assert decision_of(record).loss == pytest.approx(node.ev[:, CLASS_INDEX["AA"]].max() / 4, abs=1e-4)
    assert (record["pot"], record["seat"], record["situation"]) == (4, "SB", "facing an open")
    assert (record["mistake"], record["concept"]) == ("folding too much", "blind-defence")


def test_strength_is_equity_against_the_raisers_range():
    opener = chart(100, "fold fold fold").freq[1]
    ranges = ",".join(
        f"{name}:{opener[index]:.6f}" for name, index in CLASS_INDEX.items() if opener[index] > 1e-6
    )
    exact = api.call("equity.calculate", {"ranges": ["KQs", ranges]})["players"][0]["equity"]
    assert seated([100] * 6, "f f f r2500 f").advice(parse_cards("KhQh")).strength == pytest.approx(
        exact, abs=1e-4
    )


def test_what_no_model_covers_gets_a_rule_of_thumb_and_a_reason():
    follower = seated([100] * 6, "f f r2500 c f c Ks8h3d", any_size=True)
    record = follower.record(ACES, read_move("f"))
    assert record["source"] == "thumb"
    assert "3 players" in record["reason"]
    assert not is_graded(record)
    assert grade(decision_of(record)).level <= MILD_LEVEL


def test_a_limped_pots_strength_is_near_the_sampled_equity():
    follower = seated([100] * 6, "c c f f")
    for cards in ("AhAd", "7c2d", "7h6h", "KcJd"):
        hand = parse_cards(cards)
        sampled = rough_strength(Situation(hand, (), 3.5, opponents=2))
        assert rough_play(follower.point, hand)[1] == pytest.approx(sampled, abs=0.05)


def test_behind_limpers_strong_hands_raise_and_rags_stay_out():
    for line, passive in (("c", "fold"), ("c c f", "fold"), ("c f f f f", "check")):
        follower = seated([100] * 6, line)
        plays = [
            from_thumb(follower.point, parse_cards(cards), "").sample(Random(0)) for cards in ("AhKd", "7c2d")
        ]
        assert [move.kind for move in plays] == ["raise", passive]


def test_a_hand_that_left_the_tree_plays_on_without_a_grade():
    follower = seated([100] * 6, "r2500 r7500 f f f f")
    assert not follower.advice(ACES).off_tree
    advice = follower.advice(RAGS)
    assert advice.off_tree
    assert advice.moves == follower.advice(ACES).moves
    assert grade_of(follower.record(RAGS, advice.sample(Random(0))))["grade"] is None


def test_at_a_real_table_a_hand_that_left_the_solution_is_still_graded():
    follower = seated([100] * 6, "r2500 r7500 f f f f", any_size=True)
    fold, call = (follower.record(RAGS, read_move(move)) for move in "fc")
    assert (grade_of(fold)["grade"], grade_of(call)["grade"]) == ("Best", "Blunder")
    assert not Follower.again(call).is_off_tree(RAGS)


@pytest.mark.parametrize("payouts", [(), (50, 30, 20)])
def test_short_tournament_stacks_are_solved_as_they_are(payouts):
    prizes = Prizes(payouts)
    node = solve(PushFoldGame((9, 12, 30), ante=0.1, payoff=Payoff(prizes))).node(2, (0,))
    follower = seated([12, 30, 9], "r8900 f", ante=100, tournament=True, prizes=prizes)
    advice = follower.advice(ACES)
    assert (advice.source, [move.kind for move in advice.moves]) == ("exact", ["fold", "call"])
    np.testing.assert_allclose(advice.freq[1], node.freq[COMBO_CLASS])
    np.testing.assert_allclose(advice.evs[1], node.ev[COMBO_CLASS] * (51 / 100 if payouts else 1))
    record = follower.record(ACES, read_move("c"))
    assert record["concept"] == ("bubble-factor" if payouts else "push-fold")
    assert Follower.again(record).record(ACES, read_move("c")) == record


def test_short_cash_stacks_and_small_raises_do_not_go_to_push_fold():
    assert seated([12] * 3).advice(ACES).source == "chart"
    assert seated([14] * 6, "r2000", 125, tournament=True).advice(ACES).source == "chart"


def test_the_flop_is_the_librarys_and_a_far_size_has_no_grade():
    follower = on_library_flop("x")
    view = library.lookup("100bb-btn-bb", library_flop()).at("check")
    hand = likeliest(follower)
    np.testing.assert_allclose(follower.advice(hand).freq, view.strategy)
    np.testing.assert_allclose(follower.ranges()[[1, 5]], view.reach)
    near, far = (follower.record(hand, read_move(move)) for move in ("b1900", "b16000"))
    assert (near["chosen"], near["situation"], near["source"]) == ("bet 1.9", "chance to c-bet", "exact")
    assert (far["chosen"], grade(decision_of(far)).name) == ("bet 16", None)


def test_later_streets_have_the_real_sizes_in_the_tree():
    follower = on_library_flop().knowing({}, [read_move(word) for word in ["x", "x", "b2650", "c"]])
    card = next(card for card in range(52) if card not in follower.board)
    follower = played(follower, "x x").next_street([*follower.board, card])
    record = follower.record(likeliest(follower), read_move("b2650"))
    assert (record["source"], record["chosen"]) == ("exact", "bet 2.65")


def test_a_given_solution_is_read_in_big_blinds():
    ranges = np.stack([parse_range("AA,87s"), parse_range("KK")])
    sizes = Sizes(100, 100, bets={(RIVER, 0): parse_sizes("100%")})
    solver = Solver(Spot(parse_cards("Qs4h4d2c2h"), ranges, sizes))
    solver.solve(0.05)
    solution = Solution(solver)
    start = Follower.start(given_setup(solution, big_blind=10), given_source(solution), solution.spot.board)
    follower = played(start, "b100000")
    record = follower.record(parse_cards("KhKd"), read_move("c"))
    # Closed form: a bluff-catcher calls a polar pot-sized bet half the time, and gains nothing.
    assert record["pot"] == 20
    assert record["options"][1] == {
        "action": "call",
        "freq": pytest.approx(0.5, abs=0.02),
        "ev": pytest.approx(0, abs=0.1),
    }
    with pytest.raises(InputError, match="dealt again"):
        Follower.again(record)


def test_random_tables_play_legally_and_can_be_dealt_again():
    random = Random(5)
    for _ in range(6):
        stacks = [random.choice([1.2, 2, 9, 17, 33.3, 100]) for _ in range(random.randint(2, 3))]
        follower = seated(stacks, ante=random.choice([0, 125]))
        deck = random.sample(range(52), 20)
        while (player := follower.state.actor) is not None:
            hand = deck[2 * player : 2 * player + 2]
            advice = follower.advice(hand)
            move = advice.sample(random) if random.random() < 0.8 else random.choice(advice.moves)
            record = json.loads(json.dumps(follower.record(hand, move)))
            assert sum(option.freq for option in advice.options) == pytest.approx(1, abs=NEVER)
            assert Follower.again(record).advice(hand).moves == advice.moves
            assert api.call("grading.decision", record)["grade"] == grade_of(record)["grade"]
            follower = follower.after(move)
        assert follower.state.pot + sum(follower.state.behind) == sum(follower.setup.table.stacks)


def test_an_action_leaves_the_follower_before_it_as_it_was():
    follower = seated([100] * 6, "f f")
    twin = played(follower, "r2500")
    assert (follower.state.pot, len(follower.steps), situation_of(follower.point)) == (1500, 2, "first in")
    assert (twin.state.pot, len(twin.steps), situation_of(twin.point)) == (4000, 3, "facing an open")


def test_a_stored_record_of_version_1_is_still_graded_and_dealt():
    record = json.loads((Path(__file__).parent / "decision-1.json").read_text())
    assert grade_of(record)["grade"] == "Blunder"
    assert api.call("grading.score", {"decisions": [record]})["graded"] == 1
    assert situation_of(Follower.again(record).point) == record["situation"]


def test_folding_when_a_check_is_free_costs_the_hands_whole_ev():
    follower = on_library_flop()
    hand = likeliest(follower)
    best = library.lookup("100bb-btn-bb", library_flop()).at().action_ev[:, COMBO_INDEX[hand]].max()
    assert decision_of(follower.record(hand, read_move("f"))).ev_loss == pytest.approx(best, abs=1e-4)


def test_a_strategy_is_freed_with_its_follower():
    gc.disable()
    try:
        strategy = weakref.ref(on_library_flop("x").advice(ACES).strategy)
        assert strategy() is None
    finally:
        gc.enable()
