"""Oracle: the exact solver."""

from dataclasses import replace

import numpy as np
import pytest

from pycore.cards.combos import COMBO_NAMES
from pycore.cards.deck import parse_cards
from pycore.errors import InputError
from pycore.postflop.engine.alarms import evs_of, false_alarms
from pycore.postflop.engine.game import FlopGame
from pycore.postflop.engine.prospects import nets
from pycore.postflop.engine.search import SETTLED, Search, plain_equity, search
from pycore.postflop.library.betting import flop_menu
from pycore.postflop.library.packing import flop_decisions
from pycore.postflop.solver.layout import symmetries
from pycore.postflop.solver.solver import Solver
from pycore.postflop.spot import Lock
from pycore.postflop.views import Solution, View
from pycore.steps import finish
from pycore.table.actions import Action
from tests.postflop.engine.spots import STAKES, flop


def words(position):
    return [str(node.actions[choice]) for node, _, choice in position.taken]


def locked(spot, estimate):
    locks = [Lock(words(at), View(estimate, at).strategy) for at in flop_decisions(spot)]
    return replace(spot, locks=tuple(locks))


@pytest.mark.parametrize("stakes", ["chips", "raked"])
def test_without_later_bets_plain_equity_finds_an_equilibrium_and_its_evs(stakes):
    spot = flop(menu=replace(flop_menu(10, 40, 1), bets={}, raises={}), stakes=STAKES[stakes])
    estimate = search(spot, plain_equity)
    solver = Solver(locked(spot, estimate))
    exact = Solution(solver)
    gains = 0
    for path in ("", "check", "bet", "check bet:3.3"):
        ours, theirs = estimate.at(path), exact.at(path)
        assert ours.action_ev == pytest.approx(theirs.action_ev, abs=2e-3)
        assert ours.ev == pytest.approx(theirs.ev, abs=2e-3)
        assert ours.equity == pytest.approx(theirs.equity, abs=1e-4)
    for position in flop_decisions(spot):
        view = View(estimate, position)
        arising = (view.reach * view.faced)[view.node.player] / (spot.weights * estimate.at().faced)[0].sum()
        gains += arising @ (view.action_ev.max(axis=0) - view.ev[view.node.player])
    assert gains < 0.003 * spot.pot


@pytest.mark.parametrize("stakes", STAKES)
def test_exact_values_at_the_turn_give_the_exact_values_on_the_flop(stakes):
    """Folds and all-ins are the search's own. The ranges often split the pot, which ICM values above half."""
    spot = flop("Qh7h2h", "JJ,AKs,T9s", "KK,AKs,76s", stakes=STAKES[stakes])
    solver = Solver(spot)
    solver.iterate(5)
    exact, game = Solution(solver), FlopGame(spot)
    views = {at.node: View(exact, at) for at in flop_decisions(spot)}
    strategy = game.zeros()
    for node, view in views.items():
        strategy[[game.rows[child] for child in node.children]] = view.strategy
    ends = {
        child: exact.at([*words(view.position), str(action)])
        for node, view in views.items()
        for action, child in zip(node.actions, node.children, strict=True)
    }
    for player in (0, 1):
        pots = np.ptp(nets(spot, np.array([n.spent[0] for n in game.leaves]))[:, player], axis=1)
        shares = np.array([ends[n].ev[player] for n in game.leaves]) / pots[:, None]
        corrections = shares - [ends[n].equity[player] for n in game.leaves]
        assert np.abs(corrections).max() > 0.1
        values = game.values(player, strategy, game.reach(1 - player, strategy), corrections)[0]
        root, held = exact.at(), spot.hands[player]
        assert values[held] / root.faced[player, held] + 5 == pytest.approx(root.ev[player, held], abs=2e-3)


def test_the_network_plays_a_flop_better_than_plain_equity():
    spot = flop()
    solver = Solver(spot)
    solver.solve(0.5)
    views = [View(Solution(solver), at) for at in flop_decisions(spot)]

    def loss(estimate):
        total = 0
        for view in views:
            given_up = view.action_ev.max(axis=0) - view.action_ev
            arising = (view.reach * view.faced)[view.node.player]
            total += arising @ (estimate.strategy(view.node, view.board) * given_up).sum(axis=0)
        return total / (views[0].reach * views[0].faced)[0].sum() / spot.pot

    assert loss(search(spot)) < min(loss(search(spot, plain_equity)) / 2, 0.01)


def test_a_hand_outside_the_range_gets_a_strategy_and_changes_nobody_else():
    combo = COMBO_NAMES.index("Qs7c")
    extra = np.zeros((2, 1326), dtype=bool)
    extra[0, combo] = True
    usual, wider = (search(flop(extra=more), iterations=12).at("check bet:3.3") for more in (None, extra))
    assert wider.action_ev[:, usual.hands[0]] == pytest.approx(usual.action_ev[:, usual.hands[0]], abs=1e-3)
    assert not usual.strategy[:, combo].any()
    assert wider.strategy[0, combo] < 0.01  # Two pair does not fold.
    assert wider.ev[0, combo] > 0.7 * wider.pot


def test_a_real_size_is_searched_and_leads_to_a_symmetric_turn():
    played = (Action("check"), Action("bet", 4.1), Action("call"))
    estimate = search(flop(menu=flop_menu(10, 40, 1, played)), iterations=10)
    assert estimate.at("check bet:4.1").range_ev.sum() == pytest.approx(14.1, abs=1e-3)
    turn = estimate.at("check bet:4.1 call 9h")
    assert turn.subgame().pot == pytest.approx(18.2)
    assert len(symmetries(turn.subgame())) == 2
    with pytest.raises(ValueError, match="only the flop"):
        _ = turn.strategy


@pytest.mark.parametrize("stack", [0.5, 4, 1000])
def test_any_stack_gives_evs_that_sum_to_the_pot(stack):
    root = search(flop(menu=flop_menu(10, stack, 0)), iterations=5).at()
    assert root.range_ev.sum() == pytest.approx(10, abs=1e-3)


def test_ranges_of_one_combo_each_are_searched():
    root = search(flop(oop="AhKh", ip="QsQd"), iterations=10).at()
    assert np.isfinite(root.action_ev).all()
    assert root.range_ev.sum() == pytest.approx(10, abs=1e-3)


def test_a_search_goes_on_where_it_was_dropped():
    running = Search(flop(), iterations=6)
    assert next(running.steps()) == pytest.approx(1 / 6)
    running.estimate()
    assert list(running.steps())[-1] == 1
    assert np.array_equal(running.estimate().at().strategy, search(flop(), iterations=6).at().strategy)


def test_what_the_engine_cannot_do_is_refused():
    with pytest.raises(InputError, match="starts from a flop"):
        search(replace(flop(), board=parse_cards("Qh7h2c3d")))
    with pytest.raises(InputError, match="cannot lock"):
        search(flop(locks=(Lock((), np.ones((2, 1326))),)))


def test_a_search_goes_on_until_its_evs_agree_with_its_play():
    def faulted(estimate):
        return false_alarms(estimate, evs_of(estimate))

    running = Search(flop(), plain_equity, 30)
    assert faulted(finish(running.settling())) <= SETTLED < faulted(search(flop(), plain_equity, 30))
    assert running.iterations < 30 + 10 * 5
