"""The drill that a link's fields name."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any

from pycore.api.request import Request
from pycore.api.trainer.fields import DrillFields, read_game, read_given, read_seat, read_seed
from pycore.cards.deck import CARD_NAMES, Card, parse_cards
from pycore.errors import InputError, blame
from pycore.grading import topics
from pycore.payoffs.payoff import Payoff
from pycore.preflop.charts.games import GAMES
from pycore.preflop.charts.shipped import load_six_max
from pycore.preflop.lines import follow
from pycore.preflop.pushfold.game import MOST_SEATS
from pycore.preflop.pushfold.solution import PushFoldSolution
from pycore.preflop.pushfold.tree import PushFoldSpot
from pycore.steps import Steps, relay
from pycore.strategy.follower import Follower
from pycore.strategy.postflop.pots import library
from pycore.strategy.setup import Setup
from pycore.strategy.sources import push_fold_source
from pycore.strategy.tables import solution_of
from pycore.table.actions import ALL_IN, Action, parse_action
from pycore.table.seats import SIX_MAX
from pycore.table.streets import BOARD_SIZES, POSTFLOP, STREET_NAMES
from pycore.trainer import drills, setups
from pycore.trainer.flops import MIXES, TEXTURES
from pycore.trainer.games import GivenGame, seat_game
from pycore.trainer.pots import POT_KINDS, library_pots, pot_kind, pots_of_game

DRILLS = ("full", "preflop", "postflop", "pushfold", "solved", "line", "leak", "again")
STREETS = {STREET_NAMES[street]: street for street in POSTFLOP}
POSITIONS = {"oop": "Out of position", "ip": "In position"}
ANTES = {"none": "No ante", "bb": "Big-blind ante"}


def read_drill(request: Request[DrillFields]) -> Steps[drills.Drill]:
    name = request.choice("drill", DRILLS)
    if name == "leak":
        name = _leaking_drill(request)
    readers: dict[str, Callable[[Request[DrillFields]], Steps[drills.Drill]]] = {
        "full": _full,
        "preflop": read_preflop,
        "postflop": read_postflop,
        "pushfold": _push_fold,
        "solved": _solved,
        "line": _at_line,
        "again": _again,
    }
    return (yield from readers[name](request))


def follower_before(decision: Mapping[str, Any]) -> Steps[Follower]:
    """At a stored decision. A table from a calculator or the explorer is solved again with its locks."""
    follower = Follower.again(decision)
    if decision.get("game"):
        game = yield from read_game(decision["game"])
        return _replayed(follower, seat_game(game, is_given=True).follower)
    if not decision.get("calculator"):
        return follower
    solution, *_ = yield from _solve_table(decision["calculator"])
    if solution.game.seats != len(follower.setup.seats):
        raise InputError("That decision cannot be dealt again.", "decision")
    setup = Setup(follower.setup.table, Payoff(follower.setup.payoff.prizes), tournament=True, push_fold=True)
    return _replayed(follower, Follower.start(setup, push_fold_source(solution)))


def _replayed(follower: Follower, start: Follower) -> Follower:
    for _, move in follower.steps:
        start = _dealt(start, follower.board).after(move)
    return _dealt(start, follower.board)


def _dealt(follower: Follower, board: Sequence[Card]) -> Follower:
    return follower.next_street(board) if follower.state.actor is None else follower


def _optional(request: Request[DrillFields], key: str, options: Iterable[str]) -> str:
    return request.choice(key, list(options)) if request.has(key) else ""


def _in_position(request: Request[DrillFields]) -> bool | None:
    return {"": None, "oop": False, "ip": True}[_optional(request, "seat", POSITIONS)]


def _depths(request: Request[DrillFields], default: str) -> list[int]:
    fields = Request({"stack": str(request.get("stack") or default)})
    depth = fields.choice("stack", [*map(str, GAMES), "any"], label="Depth")
    return list(GAMES) if depth == "any" else [int(depth)]


def _leaking_drill(request: Request[DrillFields]) -> str:
    street = STREET_NAMES.index(request.choice("street", STREET_NAMES))
    return setups.drill_for_leak(street, request.text("situation", ""), request.text("from", ""))


def _full(request: Request[DrillFields]) -> Steps[drills.Drill]:
    if given := (yield from read_given(request)):
        yield from solution_of(given.game)
        return drills.FullHands(given.game, read_seat(request, given.game.seats), given)
    depth = Random(read_seed(request)).choice(_depths(request, "100"))
    return drills.FullHands(GAMES[depth], read_seat(request, SIX_MAX))


def read_preflop(request: Request[DrillFields]) -> Steps[drills.Preflop]:
    situation = _optional(request, "situation", topics.PREFLOP_SITUATIONS)
    if given := (yield from read_given(request)):
        seat = read_seat(request, given.game.seats)
        return drills.Preflop([(yield from solution_of(given.game))], seat, situation, given)
    depths = _depths(request, "any" if situation == topics.ALL_IN else "100")
    return drills.Preflop([load_six_max(depth) for depth in depths], read_seat(request, SIX_MAX), situation)


def read_postflop(request: Request[DrillFields]) -> Steps[drills.Postflop]:
    street = request.choice("street", STREETS, "flop")
    situation = _optional(request, "situation", topics.POSTFLOP_SITUATIONS)
    spot, given = _optional(request, "spot", [*library.spots, *POT_KINDS]), None
    if spot not in library.spots:
        # The library's spots are those of six seats at any depth.
        has_depth = request.has("stack") and request.get("stack") != "any"
        given = yield from read_given(request, always=bool(spot) or has_depth)
    if given:
        solution = yield from solution_of(given.game)
        pots = [pot for pot in pots_of_game(solution) if spot in ("", pot_kind(pot.end))]
    else:
        pots = library_pots([spot] if spot else ())
    if not pots:
        kind = POT_KINDS.get(spot, "pot")
        raise InputError(f"Spot: in this game, two players hardly ever see the flop of a {kind}.", "spot")
    drill = drills.Postflop(
        pots,
        STREETS[street],
        _in_position(request),
        situation,
        _optional(request, "texture", TEXTURES),
        request.choice("flops", MIXES, "mixed"),
        given,
    )
    if situation and situation not in drill.situations():
        raise InputError(
            f'Situation: "{situation}" does not come up on the {street} for that seat and spot.', "situation"
        )
    return drill


def _at_line(request: Request[DrillFields]) -> Steps[drills.Drill]:
    with blame("board", "Board"):
        board = parse_cards(request.text("board", ""))
    with blame("line", "Line"):
        board, betting = _read_betting(request.text("line", ""), board)
    if len(board) not in BOARD_SIZES:
        raise InputError("Board: give three, four or five cards, or none for any flop.", "board")
    if request.has("spot"):
        return drills.AtLine(library_pots([request.choice("spot", library.spots)])[0].end, board, betting)
    given = yield from read_given(request, always=True)
    assert given
    with blame("preflop", "Preflop"):
        spot = follow(given.game, request.text("preflop", ""))
    yield from solution_of(given.game)
    return drills.AtLine(spot, board, betting, given)


def _read_betting(line: str, board: tuple[Card, ...]) -> tuple[tuple[Card, ...], list[Action]]:
    """The board with any later cards that only the line has, and the line's actions."""
    betting = []
    for word in line.replace(",", " ").split():
        if word in CARD_NAMES:
            board += tuple(card for card in parse_cards(word) if card not in board)
        else:
            betting.append(Action(ALL_IN, math.inf) if word == ALL_IN else parse_action(word))
    return board, betting


def _push_fold(request: Request[DrillFields]) -> Steps[drills.Drill]:
    given = request.get("table")
    table = given or (request.fields if request.has("stacks") else _even_table(request))
    solution, locked, warnings = yield from _solve_table(table)
    seat = read_seat(request, solution.game.names)
    situation = _optional(request, "situation", setups.PUSH_FOLD_SITUATIONS)
    return drills.PushFold(solution, seat, situation, warnings, given, locked)


def _solve_table(table: object) -> Steps[tuple[PushFoldSolution, frozenset[PushFoldSpot], tuple[str, ...]]]:
    """The solution of the calculator's request, its locked decisions, and its warnings."""
    # Imported here, as the solver page's modules are below, so that other drills start without them.
    from pycore.api.tournament.pushfold import solved
    from pycore.api.tournament.pushfold_fields import read_problem

    problem = read_problem(Request(table))
    solution = yield from solved(problem, lambda _: 0.0)
    warnings = tuple(note for note in problem.notes if note.startswith("Warning"))
    return solution, frozenset(problem.locks), warnings


def _even_table(request: Request[DrillFields]) -> dict[str, object]:
    players = request.integer("players", 6, least=2, most=MOST_SEATS)
    if str(request.get("stack") or "mixed") == "mixed":
        stacks = setups.mixed_stacks(read_seed(request), players)
    else:
        stacks = [request.number("stack", positive=True)] * players
    bb_ante = int(request.choice("antes", ANTES, "none") == "bb")
    return {"stacks": stacks, "bb_ante": bb_ante, "payouts": request.get("payouts")}


def _solved(request: Request[DrillFields]) -> Steps[drills.Drill]:
    from pycore.api.solver.form import read_seats
    from pycore.api.solver.page import solution_of as solution_of_page

    page = Request(request.fields)
    solution = yield from relay(solution_of_page(page), lambda _: 0.0)
    usual = setups.likely_big_blind(solution.spot.pot, solution.spot.menu.stack)
    big_blind = request.number("bb", usual, label="Big blind", positive=True)
    notes: tuple[str, ...] = (f"Amounts are in big blinds of {big_blind:,.10g} chips.",) * (big_blind != 1)
    notes += ("Your locked decisions are played for you, and not graded.",) * bool(solution.spot.locks)
    if stakes := solution.spot.stakes:
        in_prizes = "EVs are prize money, counted in chips at what the starting pot is worth to you."
        notes += (in_prizes if stakes.has_prizes else "EVs are after the rake.",)
    return drills.Solved(solution, read_seats(page), big_blind, _in_position(request), notes)


def _again(request: Request[DrillFields]) -> Steps[drills.Drill]:
    record, decision = (dict(Request(request.get(key)).fields) for key in ("record", "decision"))
    name = Request(record.get("drill", {})).choice("drill", DRILLS, setups.drill_for_imported(decision))
    held = parse_cards(Request(decision).text("hand")) if request.flag("same") else ()
    follower, stops = (yield from follower_before(decision)), name in ("preflop", "pushfold")
    at = request.integer("at")
    fields = decision.get("game")
    given = GivenGame((yield from read_game(fields)), fields) if fields else None
    return drills.Again(follower, record, decision, at, name, stops, held, decision.get("calculator"), given)
