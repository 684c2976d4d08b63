"""Every pot with two players left: what it is handed, and what its answers are worth."""

from dataclasses import replace
from random import Random

import numpy as np
import pytest

from pycore.cards.combos import COMBO_CLASS, COMBO_INDEX
from pycore.cards.deck import parse_cards
from pycore.cards.equity import equities, hand_range
from pycore.grading.records import decision_of, grade_of, is_graded
from pycore.hands.summary import ev_loss
from pycore.payoffs.bounties import Bounties
from pycore.payoffs.icm import Prizes, icm
from pycore.payoffs.payoff import CHIPS, Payoff
from pycore.payoffs.rake import Rake
from pycore.postflop.tree import build_tree
from pycore.preflop.charts.games import SHIPPED
from pycore.preflop.charts.shipped import load_solution
from pycore.preflop.game import ChartGame
from pycore.preflop.lines import follow
from pycore.steps import finish
from pycore.strategy.follower import Follower
from pycore.strategy.point import Foresight
from pycore.strategy.postflop import line as lines
from pycore.strategy.postflop.heads_up import heads_up
from pycore.strategy.postflop.later_streets import usual_betting
from pycore.strategy.postflop.pots import library
from pycore.strategy.recording import read_move
from pycore.strategy.sources import USUAL_SOURCES, StrategySource, strategy_at
from pycore.strategy.strategy import Missing, Uncovered
from pycore.strategy.tables import solution_of
from pycore.table.actions import CALLS, FOLDS, RAISE, Action
from pycore.table.streets import RIVER
from pycore.table.table import Table
from pycore.trainer.games import seat_game
from tests.strategy.test_follower import ACES, BB, BUTTON_OPENS, library_flop, on_library_flop, played, seated
from tests.strategy.test_real_decision import case

FLOP = "Ks8h3d"
TO_THE_RIVER = f"r2000 c c {FLOP} x x x 2c x x x 9d"  # A pot of 6 among three players.
TOP_PAIR = parse_cards("KdJc")


def no_strategy(*_):
    raise Uncovered("Nothing is solved.")


NO_SOLUTION = StrategySource(lambda point, _: not point.board, no_strategy)


def without_a_solution(stacks, line, **options):
    """A real table whose ranges before the flop are the model's, so that nothing is solved for them."""
    return played(Follower.start(seated(stacks, any_size=True, **options).setup, NO_SOLUTION), line)


def pot_of(follower, held=None):
    earlier = lambda point: strategy_at(USUAL_SOURCES, point, Foresight({}))  # noqa: E731
    return finish(heads_up(follower.point, Foresight(held or {}, earlier=earlier))).pot


@pytest.mark.parametrize(
    ("key", "chart_line", "seats", "aggressor", "raises"),
    [
        ("cash-6-100", "f f f f c x", ("SB", "BB"), 1, 0),
        ("cash-6-100", "f f f r f r r c", ("BB", "BTN"), 1, 3),
        ("cash-6-100-rake-4", "f f f r f c", ("BB", "BTN"), 1, 1),
        ("cash-9-100", "r f f f f f f f c", ("BB", "UTG"), 1, 1),
        ("cash-2-100", "r r c", ("BB", "SB"), 0, 2),
    ],
)
def test_a_pot_has_the_ranges_of_its_games_solution(key, chart_line, seats, aggressor, raises):
    game = SHIPPED[key].game
    end, rake = follow(game, chart_line), game.payoff.rake
    line = [
        f"r{round(BB * m.to)}" if m.action == "raise" else m.word.replace("check", "x")[0]
        for m in end.history
    ]
    payoff = Payoff(rake=rake and Rake(rake.share, rake.cap * BB))
    pot = pot_of(seated([100] * game.players, " ".join([*line, FLOP]), payoff=payoff))
    ranges = load_solution(key).ranges(end)[list(end.live)][:, COMBO_CLASS]
    np.testing.assert_allclose(pot.ranges, ranges / ranges.max(axis=1, keepdims=True), atol=0.0051)
    assert (pot.seats, pot.aggressor, pot.raises, pot.table_seats) == (seats, aggressor, raises, game.players)
    assert (pot.pot, pot.stack) == pytest.approx((end.pot, end.behind))
    assert (pot.stakes and pot.stakes.payoff.rake) == rake


@pytest.mark.parametrize(
    ("game", "chart_line", "is_given", "seats"),
    [
        (ChartGame(Table.regular([25] * 3, 0.5, 1, straddles=[2])), "r f c", False, ("SB", "BTN")),
        (ChartGame(Table.regular([15] * 2, 0.5, 1), styles=((1, "calls"),)), "r c", True, ("BB", "SB")),
    ],
    ids=["straddled", "given"],
)
def test_a_pot_has_the_ranges_of_its_own_tables_solution(game, chart_line, is_given, seats):
    end = follow(game, chart_line)
    follower = seat_game(game, is_given=is_given).follower
    for _, kind, to in end.history:
        follower = follower.after(Action(kind, round(BB * to) * (kind == RAISE)))
    follower = played(follower, FLOP)
    earlier = lambda point: strategy_at(follower.sources, point, Foresight({}))  # noqa: E731
    pot = finish(heads_up(follower.point, Foresight({}, earlier=earlier))).pot
    ranges = finish(solution_of(game)).ranges(end)[[game.seats.index(seat) for seat in seats]][:, COMBO_CLASS]
    np.testing.assert_allclose(pot.ranges, ranges / ranges.max(axis=1, keepdims=True), atol=0.0051)
    assert (pot.seats, pot.raises, pot.name) == (seats, 1, None)
    assert (pot.pot, pot.stack) == pytest.approx((end.pot, end.behind))


def test_the_library_stands_in_only_for_a_pot_like_its_spot():
    def name(line=BUTTON_OPENS, stack=100, flop=None, held=None, **options):
        return pot_of(seated([stack] * 6, line, **options).next_street(flop or library_flop()), held).name

    assert name() == name(stack=110) == "100bb-btn-bb"
    assert not library.holds("100bb-btn-bb", parse_cards("7s7h2d"))
    assert name(flop=parse_cards("7s7h2d")) is None
    assert name(stack=150) is None
    assert name(payoff=Payoff(rake=Rake(0.05, 4 * BB))) is None
    assert name(held={5: parse_cards("7c2d")}) is None


def test_a_line_without_a_sound_range_gets_a_sensible_one():
    """With this rake, the solution hardly ever calls an open from the small blind."""
    follower = seated([100] * 6, f"r2500 f f f c f {FLOP}", payoff=Payoff(rake=Rake(0.05, 4 * BB)))
    caller = pot_of(follower).ranges[0]
    weight = lambda cards: caller[COMBO_INDEX[parse_cards(cards)]]  # noqa: E731
    assert 30 < caller.sum() < 300
    assert min(map(weight, ("9c9d", "KhQh", "AcJc"))) > 0.1 > max(map(weight, ("7c2d", "Jc4d", "Kc6d")))


@pytest.mark.parametrize(("rake", "taken"), [(None, 0), (Rake(0.05), 0.9), (Rake(0.05, BB / 2), 0.5)])
def test_a_pot_that_becomes_heads_up_in_mid_street_has_its_real_price(rake, taken):
    """Closed form: a call that is all in wins its equity in the final pot less the rake, less its cost."""
    follower = without_a_solution([8, 30, 30], f"{TO_THE_RIVER} x b9000 f", payoff=Payoff(rake=rake))
    record, bettor = follower.record(TOP_PAIR, CALLS), follower.ranges()[1]
    equity = equities([hand_range(TOP_PAIR), bettor], follower.board).equity[0]
    assert (record["source"], record["pot"]) == ("estimate", 12)
    assert record["options"][1]["ev"] == pytest.approx(equity * (18 - taken) - 6, abs=1e-3)
    assert grade_of(record)["source_label"] == "range estimate"
    assert "became heads-up on the river" in " ".join(record["notes"])


def test_the_chips_of_a_player_who_has_folded_stay_in_the_pot():
    follower = without_a_solution([30, 30, 30], f"{TO_THE_RIVER} b3000 c r10000 f")
    advice = follower.advice(TOP_PAIR)
    assert advice.options[1].ev == pytest.approx(advice.strength * 29 - 7, abs=1e-3)
    assert advice.moves[-1] == read_move("r28000")
    ahead = [*(move for point, move in follower.steps if point.board), read_move("r17500")]
    reraise = follower.knowing({}, ahead).record(TOP_PAIR, ahead[-1])
    assert (reraise["source"], reraise["chosen"]) == ("estimate", "raise 17.5")


def test_prizes_count_on_the_river():
    """Oracle: ICM on the final stacks. From losing an all-in to winning it is worth its 18 chips."""
    payouts, field = (50, 30, 20), (5, 25)
    prizes = Prizes(payouts, tuple(BB * stack for stack in field))
    follower = without_a_solution([8, 30, 30], f"{TO_THE_RIVER} x b9000 f", prizes=prizes)
    hand = parse_cards("8c8d")
    follower = follower.knowing({0: hand})
    advice = follower.advice(hand)
    found = equities([hand_range(hand), follower.ranges()[1]], follower.board)
    worth = lambda own: icm([own, 40 - own, 28, *field], payouts)[0]  # noqa: E731
    called = found.win[0] * worth(18) + found.tie[0] * worth(9)
    assert advice.options[1].ev == pytest.approx((called - worth(6)) / (worth(18) - worth(0)) * 18, abs=1e-3)


def test_losing_a_satellites_seat_costs_no_more_than_the_chips_in_play():
    """With a fourth player nearly out, the pot is worth almost nothing, and a call risks a whole seat."""
    prizes = Prizes((1, 1, 1), (BB,))
    follower = without_a_solution([40, 60, 60], f"{TO_THE_RIVER} x b38000 f", prizes=prizes)
    hand = parse_cards("7d6c")
    record = follower.knowing({0: hand}).record(hand, CALLS)
    assert grade_of(record)["grade"] == "Blunder"
    assert 38 < ev_loss(record) < 82


def test_a_bounty_makes_a_call_better_only_for_the_player_who_covers():
    def call(stacks, heads):
        payoff = Payoff(Prizes((100,)), Bounties(heads))
        line = f"{TO_THE_RIVER} x b6000 f"
        return without_a_solution(stacks, line, payoff=payoff, tournament=True).advice(TOP_PAIR).options[1].ev

    assert call([30, 8, 30], (0, 50, 0)) > call([30, 8, 30], (0, 0, 50)) + 1
    assert call([8, 30, 30], (0, 50, 0)) == pytest.approx(call([8, 30, 30], (0, 0, 50)), abs=1e-3)


def test_a_call_behind_two_all_ins_is_worth_its_share_of_each_pot():
    """Oracle: the equity calculator, for the main pot of 18 and the side pot of 8."""
    follower = without_a_solution([6, 10, 30], f"r2000 c c {FLOP} x x x 2c b4000 r8000")
    advice, (short, deep, _) = follower.advice(TOP_PAIR), follower.ranges()
    main = equities([hand_range(TOP_PAIR), short, deep], follower.board).equity[0]
    side = equities([hand_range(TOP_PAIR), deep], follower.board).equity[0]
    assert (advice.source, advice.moves) == ("estimate", (FOLDS, CALLS))
    assert advice.strength == pytest.approx(main, abs=0.01)
    assert advice.options[1].ev == pytest.approx(18 * main + 8 * side - 8, abs=0.3)


def test_one_prize_values_a_call_behind_two_all_ins_as_chips_do():
    chips, prize = (
        without_a_solution([6, 10, 30], f"{TO_THE_RIVER} b4000 r8000", **options)
        .advice(TOP_PAIR)
        .options[1]
        .ev
        for options in ({}, {"prizes": Prizes((3,))})
    )
    assert abs(chips) > 1
    assert prize == pytest.approx(chips, rel=1e-4)


@pytest.mark.parametrize(("line", "knocked_out"), [("b4000 f", 1), ("b4000 c", 2)])
def test_bounties_in_chips_count_at_the_trainers_table(line, knocked_out):
    def calling(bounties):
        game = ChartGame(Table.regular([30, 6, 6], 0.5, 1), Payoff(bounties=bounties))
        start = Follower.start(replace(seat_game(game).follower.setup, any_size=True), NO_SOLUTION)
        return played(start, f"{TO_THE_RIVER} {line}").knowing({2: hand}).advice(hand)

    hand = parse_cards("KhKd")
    plain, hunting = calling(None), calling(Bounties((0, 5, 5)))
    assert hunting.options[1].ev - plain.options[1].ev == pytest.approx(5 * knocked_out, abs=1e-3)
    assert "The bounties count, as chips." in hunting.notes


def test_a_limped_pots_smallest_bet_is_a_big_blind():
    root = build_tree(usual_betting(RIVER, pot=2, stack=50), RIVER)
    assert [action.to for action in root.actions] == [0, 1, 1.5, 3]


def test_the_engine_answers_no_late_flop_in_a_kind_of_pot_where_it_is_unmeasured(monkeypatch):
    monkeypatch.setattr("pycore.strategy.postflop.trust.accuracies", dict)
    record = without_a_solution([7, 7, 7], f"r2000 c c {FLOP} b2000 f").record(TOP_PAIR, CALLS)
    assert record["source"] == "none"
    assert "not known to be accurate enough in single-raised pots" in record["reason"]


def test_a_flop_that_no_source_answers_leaves_the_later_streets_graded(monkeypatch):
    def no_flop(*_):
        raise Missing("No source.")

    monkeypatch.setattr(lines, "solve_flop", no_flop)
    flop = without_a_solution([8, 8], f"r2000 c {FLOP}")
    assert flop.record(TOP_PAIR, read_move("x"))["source"] == "none"
    turn = played(flop, "x x 2c").record(TOP_PAIR, read_move("x"))
    assert is_graded(turn)
    assert "No source answers the flop" in " ".join(turn["notes"])


def test_only_at_a_real_table_is_a_hand_graded_after_a_move_that_it_never_makes():
    facing = on_library_flop("x b1800")
    advice = facing.advice(ACES)
    never = np.flatnonzero((advice.freq[0] > 0.999) & (advice.range > 0.9))[0]
    hand = tuple(np.argwhere(never == COMBO_INDEX)[0].tolist())
    turn = [*facing.board, next(card for card in range(52) if card not in (*hand, *facing.board))]
    trained, real = (
        on_library_flop("x b1800 c", any_size=any_size)
        .next_street(turn)
        .knowing({1: hand})
        .record(hand, FOLDS)
        for any_size in (False, True)
    )
    assert (is_graded(trained), trained["off_tree"]) == (False, True)
    assert (is_graded(real), "off_tree" in real) == (True, False)


def test_folding_to_a_flop_shove_is_valued_at_its_real_price():
    fold = case("flop-jam-fold.phh")["decisions"][-1]
    assert (is_graded(fold), fold["pot"]) == (True, 103)
    assert fold["options"][1]["ev"] == pytest.approx(fold["strength"] * 200.5 - 97.5, abs=0.15)
    assert ev_loss(fold) < fold["pot"]


def test_folding_aces_to_a_small_lead_loses_several_big_blinds():
    fold = case("flop-fold-aces.phh")["decisions"][-1]
    assert grade_of(fold)["grade"] == "Blunder"
    assert 3 < ev_loss(fold) < 20


def test_no_loss_exceeds_what_could_be_won(monkeypatch):
    """Seeded hands with any cards, stacks and sizes, which begin with three players."""
    monkeypatch.setattr("pycore.strategy.postflop.late_flop.ITERATIONS", 30)
    dice, streets = Random(3), set()
    bubbles = Payoff(Prizes((50, 30, 20), (5 * BB,))), Payoff(Prizes((1, 1, 1), (BB,)))
    for payoff in [CHIPS, Payoff(rake=Rake(0.05, BB)), *bubbles] * 3:
        deck, stacks = dice.sample(range(52), 11), [dice.choice([9, 12.34, 15, 21]) for _ in range(3)]
        follower = without_a_solution(stacks, "r2000 r6000 c c", payoff=payoff)
        while not follower.state.is_over:
            if follower.state.actor is None:
                follower = follower.next_street(deck)
            point = follower.point
            hand, wager = deck[5 + 2 * point.player :][:2], point.wager(point.pot * dice.uniform(0.1, 0.7))
            move = dice.choice([*point.state.passive_actions() * 2, wager])
            if len(point.rivals) == 1:
                ahead = [*(made for before, made in follower.steps if before.board), move]
                record = follower.knowing({point.player: hand}, ahead).record(hand, move)
                own = point.state.bets[point.player]
                won = (point.pot + max(point.most - point.state.bets[point.rivals[0]], 0)) / BB
                risked = (point.most - own) / BB
                assert is_graded(record)
                # With prizes, an all-in spans as many chips, but more of them lie on its losing side.
                least = -risked - won * (payoff in bubbles)
                assert all(least - 0.03 <= option["ev"] <= won + 0.03 for option in record["options"])
                assert decision_of(record).ev_loss <= won + risked * (move != FOLDS)
                streets.add(record["street"])
            follower = follower.after(move)
    assert streets == {"flop", "turn", "river"}
