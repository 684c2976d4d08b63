"""The one function that answers after the flop: which source it picks, and what each is given."""

import gc
import random
import weakref
from dataclasses import replace

import numpy as np
import pytest

import pocketnash  # noqa: F401
from pycore import data
from pycore.cards.combos import COMBO_INDEX
from pycore.cards.deck import parse_cards
from pycore.cards.equity import equities, hand_range
from pycore.cards.ranges import parse_range
from pycore.errors import InputError
from pycore.postflop.library.flops import flop_classes
from pycore.preflop.charts.covered import covered_lines
from pycore.preflop.charts.games import GAMES
from pycore.preflop.lines import follow
from pycore.steps import finish
from pycore.strategy import cache
from pycore.strategy.postflop.later_streets import DROPPED, TARGETS
from pycore.strategy.postflop.line import solve_line
from pycore.strategy.postflop.pots import FlopPot, library, library_name, library_pots
from pycore.strategy.postflop.rounds import CHIP, Round, streets
from pycore.table.actions import CALLS, CHECKS, FOLDS, Action
from pycore.table.streets import RIVER, TURN

NAME = "40bb-btn-sb-3bet"


def cards(text):
    return tuple(parse_cards(text))


@pytest.fixture(scope="module")
def pot():
    return library_pots()[NAME]


@pytest.fixture(scope="module")
def board():
    """The library's first flop, and two more cards."""
    flop = library.flops[0]
    return (*flop, *[card for card in (1, 22, 42, 7, 11) if card not in flop][:2])


def ask(*arguments, **options):
    return finish(solve_line(*arguments, **options))


def offered(found):
    """The tree's actions, with the chips that they take in the real pot."""
    return tuple(dict.fromkeys(map(found.streets[-1].place.real_action, found.view.node.actions)))


def play_of(found, hand):
    """How often the hand takes each action, and its EVs in the real pot."""
    view, combo, real = found.view, COMBO_INDEX[hand], found.streets[-1].place.real
    return view.strategy[:, combo], view.action_ev[:, combo] * real.state.pot / view.pot


def knows(found, hand):
    return found.view.faced[found.view.node.player, COMBO_INDEX[hand]] > 0


def likeliest(found):
    view = found.view
    return tuple(int(card) for card in np.argwhere(view.weights[view.node.player].argmax() == COMBO_INDEX)[0])


def test_a_library_flop_is_the_stored_entry_under_any_suits(pot, board):
    renamed = tuple(card ^ 1 for card in reversed(board[:3]))
    found = ask(pot, renamed)
    assert (found.origin, found.source, found.loss) == ("library", "exact", None)
    stored = library.lookup(NAME, board[:3]).at()
    assert found.view.frequencies == pytest.approx(stored.frequencies)
    assert offered(found) == stored.node.actions


def test_a_library_flops_equities_are_the_calculators(pot, board):
    found = ask(pot, board)
    hand = likeliest(found)
    exact = equities([hand_range(hand), pot.ranges[1]], board[:3]).equity[0]
    assert found.view.equity[0, COMBO_INDEX[hand]] == pytest.approx(exact, abs=1e-4)


def test_any_real_line_gets_a_whole_answer_with_legal_sizes(pot, board, monkeypatch):
    """Seeded hands with odd pots and sizes, all-ins for any amount, and raises that the flop's tree lacks."""
    monkeypatch.setattr("pycore.strategy.postflop.flop.REAL_SIZE_ITERATIONS", 5)
    dice, origins = random.Random(6), set()
    for _ in range(12):
        real = replace(pot, pot=pot.pot * (scale := dice.uniform(0.5, 2)), stack=pot.stack * scale * 1.1)
        actions, now = [], Round(real.pot, real.stack)
        while not now.over:
            least = 2 * now.faced - min(now.state.bets) or 1
            wager = Action("bet", least + now.state.pot * dice.choice([0, 0, 0.013, 0.3, 2]))
            actions.append(dice.choice([CALLS if now.faced else CHECKS, now.read(wager)]))
            now = streets(Round(real.pot, real.stack), actions)[-1]
        for index, action in enumerate(actions):
            found = ask(real, board, actions[:index], actions[index:])
            origins.add(found.origin)
            assert not found.far
            place = found.streets[-1].place
            assert all(place.real.read(own) == own for own in offered(found))
            played = place.real_action(place.node.actions[place.nearest(action)[0]])
            if found.origin == "solver":
                assert played.to == pytest.approx(action.to, abs=2 * CHIP)
    assert origins == {"library", "engine", "solver"}


def test_a_pot_twice_as_large_has_twice_the_sizes_and_evs(pot, board):
    usual, double = ask(pot, board), ask(replace(pot, pot=2 * pot.pot, stack=2 * pot.stack), board)
    hand = likeliest(usual)
    assert double.origin == "library"
    (freq, evs), (same, twice) = play_of(usual, hand), play_of(double, hand)
    assert (same, twice) == (pytest.approx(freq), pytest.approx(2 * evs))
    assert [own.to for own in offered(double)] == pytest.approx(
        [2 * own.to for own in offered(usual)], abs=0.05
    )


def test_any_other_flop_goes_to_the_engine(pot):
    flop = next(flop for flop in flop_classes()[0][900:] if flop not in library.flops)
    found = ask(pot, flop)
    assert (found.origin, found.source) == ("engine", "engine")
    assert "not in the library" in found.note


def test_another_depth_goes_to_the_engine_with_the_real_stack(pot, board):
    found = ask(replace(pot, stack=pot.stack / 2), board)
    assert found.origin == "engine"
    assert found.view.solution.spot.menu.stack == pot.stack / 2


def test_a_hand_outside_the_range_gets_values_when_it_is_held(pot, board):
    hand = cards("9c2c")
    assert not knows(ask(pot, board), hand)
    for actions in ([], [CHECKS, CHECKS], [CHECKS] * 4):
        found = ask(pot, board, actions, held=[(0, hand)])
        assert knows(found, hand)
        assert found.view.reach[0, COMBO_INDEX[hand]] == 0
        assert play_of(found, hand)[0].sum() == pytest.approx(1)


def test_without_the_pack_the_engine_answers_and_says_so(pot, board, monkeypatch):
    def offline(name):
        if name.endswith(".flop"):
            raise data.Unreachable(name)
        return data.read(name)

    monkeypatch.setattr(library, "read", offline)
    found = ask(pot, board)
    assert found.origin == "engine"
    assert "not on this device" in found.note


def test_later_streets_are_solved_on_the_ranges_and_the_pot_that_arrive(pot, board):
    size = offered(ask(pot, board))[1].to + 0.5
    turn = ask(pot, board, [Action("bet", size), CALLS])
    flop, spot = turn.streets[0].view, turn.view.solution.spot
    assert (turn.origin, turn.source) == ("solver", "exact")
    assert (spot.pot, spot.menu.stack) == pytest.approx((pot.pot + 2 * size, pot.stack - size))
    arriving = flop.reach * spot.hands
    assert spot.weights / spot.weights.sum(axis=1)[:, None] == pytest.approx(
        arriving / arriving.sum(axis=1)[:, None]
    )
    possible = flop.solution.reach(replace(flop.position, board=board[:4]))
    assert (arriving.sum(axis=1) >= (1 - DROPPED) * possible.sum(axis=1)).all()
    assert turn.view.solution.solver.exploitability() <= TARGETS[TURN]
    river = ask(pot, board, [Action("bet", size), CALLS, CHECKS, CHECKS])
    assert river.view.board == board
    assert river.view.solution.solver.exploitability() <= TARGETS[RIVER]


def test_a_river_bluff_catcher_calls_as_often_as_the_closed_form_says():
    """The nuts or nothing against a bluff catcher, all in for the pot: it calls half the time."""
    ranges = np.stack([parse_range("AA,QQ"), parse_range("KK")])
    board, checks = cards("Ts3h2h5c9s"), [CHECKS] * 4
    pot = FlopPot(ranges, 10, 10, ("BB", "BTN"), 1)
    found = ask(pot, board, [*checks, Action("all-in", 10)])
    freq, evs = play_of(found, cards("KsKd"))
    # The caller plays each option half the time, so loses half their gap whenever the bet comes.
    gain = 2 * TARGETS[RIVER] / 100 * pot.pot
    gap = 2 * gain / ask(pot, board, checks).view.frequencies[-1]
    assert evs == pytest.approx((0, 0), abs=gap)
    assert freq[1] == pytest.approx(0.5, abs=0.05)


def test_real_sizes_enter_the_tree_and_replace_their_neighbours(pot, board):
    usual = offered(ask(pot, board, [CHECKS] * 4))
    near, apart = Action("bet", usual[1].to + 0.5), Action("bet", 1.5)
    assert offered(ask(pot, board, [CHECKS] * 4, [near])) == (CHECKS, near, *usual[2:])
    found = ask(pot, board, [CHECKS] * 4, [apart, Action("raise", 4.5), CALLS])
    assert offered(found) == (CHECKS, apart, *usual[1:])
    assert found.streets[-1].place.nearest(apart) == (1, False)
    later = ask(pot, board, [*[CHECKS] * 4, apart], [Action("raise", 4.5), CALLS])
    assert later.view.solution is found.view.solution
    assert Action("raise", 4.5) in offered(later)


def test_playing_the_trees_own_actions_solves_nothing_more(pot, board):
    actions = [CHECKS, CHECKS]
    first = found = ask(pot, board, actions)
    while offered(found)[-1].to:
        actions.append(next(action for action in offered(found) if action.to))
        assert list(solve_line(pot, board, actions)) == []
        found = ask(pot, board, actions)
        assert found.view.solution is first.view.solution
    assert len(actions) > 3


def test_work_that_is_cut_short_goes_on_where_it_stopped(pot, board):
    ask(pot, board)
    actions = [CHECKS, Action("bet", 9.35), CALLS]
    whole = list(solve_line(pot, board, actions))
    cache.clear()
    steps = solve_line(pot, board, actions)
    begun = [next(steps), next(steps)]
    steps.close()
    assert begun + list(solve_line(pot, board, actions)) == whole
    assert whole == sorted(whole)


def test_a_dropped_solve_frees_its_memory_at_once(pot, board):
    gc.disable()
    try:
        solver = weakref.ref(ask(pot, board, [CHECKS, CHECKS]).view.solution.solver)
        cache.clear()
        assert solver() is None
    finally:
        gc.enable()


def test_the_librarys_spots_are_lines_of_the_charts():
    for spot in library.spots.values():
        assert spot.line in [" ".join(end.line) for end in covered_lines(spot.depth)]
        assert library_name(follow(GAMES[spot.depth], spot.line)) == spot.name


def test_a_question_without_a_decision_is_refused(pot, board):
    with pytest.raises(InputError, match="betting is over"):
        ask(pot, board, [Action("bet", 5), FOLDS])
    with pytest.raises(InputError, match="needs the turn"):
        ask(pot, board[:3], [CHECKS, CHECKS])
