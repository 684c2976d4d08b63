"""The preflop explorer: one point of any game, from a first sketch to the solved answer and its comparison.

Amounts are in big blinds. Under prizes, an EV's big blind is the prize money that an average one stands for.
"""

from collections.abc import Callable, Generator, Iterator
from dataclasses import replace
from typing import Literal, TypedDict

from pycore.api.preflop.charts import DecisionFields, PreflopFields
from pycore.api.preflop.decisions import (
    IN_BLINDS,
    RARE,
    PreflopChoice,
    PreflopRange,
    PreflopSpot,
    choice_json,
    ranges_json,
    spot_json,
)
from pycore.api.preflop.endings import PreflopEnding, ending_json
from pycore.api.preflop.fields import AskedGame, read_asked
from pycore.api.preflop.form import UsualSizes, table_fields, usual_sizes
from pycore.api.preflop.lock_fields import AskedLock
from pycore.api.preflop.tables import PreflopGame, game_json, is_approximate, summary
from pycore.api.preflop.turns import PreflopMoves, PreflopOption, PreflopTurn, moves_json, turns_json
from pycore.api.request import Flag, Progress, Request
from pycore.api.tournament.table_results import SeatRead
from pycore.cards.range_text import format_classes
from pycore.errors import blame
from pycore.payoffs.payoff import CHIPS
from pycore.preflop.charts.games import SHIPPED
from pycore.preflop.game import ChartGame, ChartSpot
from pycore.preflop.lines import carried, follow, in_chips, move_name, situation, steps, story
from pycore.preflop.pushfold.game import DEEPEST
from pycore.preflop.simplify import simplify
from pycore.preflop.solution import RARE_CHANCE, ChartSolution
from pycore.steps import Answer, Steps, finish, relay
from pycore.strategy.tables import ready, shipped_key, solution_of

Stage = Literal["unlocked", "table", "line", "beside", "done"]  # What is being solved.

# The latest sketch of the table that is being solved, for a player who walks the line meanwhile.
_sketches: dict[ChartGame, ChartSolution] = {}


class ExploreFields(DecisionFields, total=False):
    compare: Flag  # With the same table for chips, without rake or prizes.


class CarryFields(PreflopFields, total=False):
    to: str  # The key of a shipped game.


class CarriedLine(TypedDict):
    line: list[str]


class ExploredLock(TypedDict):
    text: str  # As the request has it.
    line: list[str]
    label: str


class ExploredTable(TypedDict):
    game: PreflopGame
    seats: list[SeatRead]
    summary: str
    approximate: bool
    notes: list[str]
    shipped: str  # The key of the table before any lock, or blank.
    fields: dict[str, str]  # The form of the shipped game that was asked for.
    usual: UsualSizes
    short: bool  # Whether push/fold is worth a look.
    has_stakes: bool  # Rake, prizes or bounties.
    blind_worth: float | None  # In prize money.


class SimpleCost(TypedDict):
    loss: float  # Each time that a deal gets here.
    cost: float  # For 100 hands in this seat.


class ExploredBeside(TypedDict):
    kind: Literal["chips", "unlocked"]
    menu: list[PreflopOption]
    decision: PreflopChoice
    changes: list[float]  # In what each seat wins a hand, from there to here. Empty beside chips.


class ExploredFindings(TypedDict, total=False):
    moves: PreflopMoves  # At a decision.
    # The rest comes with a sketch or the answer.
    sketch: bool
    gain: list[float]
    ranges: list[PreflopRange]
    decision: PreflopChoice
    played: list[str]  # Each move's hands as a lock takes them: not weighted by how often they get here.
    simple: SimpleCost
    ending: PreflopEnding
    warning: str
    beside: ExploredBeside


class Explored(ExploredTable, PreflopSpot, ExploredFindings):
    stage: Stage
    progress: float  # Of the stage.
    locks: list[ExploredLock]
    turns: list[PreflopTurn]
    sized_line: list[str]
    strays: list[str]  # The line's moves that the menu lacks, such as "CO: Limp".


def explore(request: Request[ExploreFields]) -> Iterator[Progress | Explored]:
    """The line may also end the betting."""
    asked, is_simple = read_asked(request), request.flag("simple")
    table = table_json(request, asked)

    def picture(stage: Stage, spot: ChartSpot, solution: ChartSolution | None) -> Explored:
        return {
            **table,
            **spot_json(spot),
            **_findings(spot, solution, stage == "table", is_simple),
            "stage": stage,
            "progress": float(stage == "done"),
            "locks": [_lock(lock, spot.game) for lock in asked.locks],
            "turns": turns_json(spot, solution),
            "sized_line": list(spot.sized_line),
            "strays": _strays(spot),
        }

    spot = _read_spot(request, asked.free)
    game = yield from _announced(asked.fixing(), picture("unlocked", spot, None))
    spot = _read_spot(request, game)
    solution = ready(game) or (yield from _sketching(game, lambda sketch: picture("table", spot, sketch)))
    while not solution.has(spot):
        yield picture("line", spot, solution)
        yield from relay(solution.arriving(spot) if spot.is_over else solution.solving(spot), _progress)
    answer = picture("done", spot, solution)
    wants_chips = request.flag("compare") and table["has_stakes"]
    other = replace(game, payoff=CHIPS) if wants_chips else asked.free
    if other != game and not spot.is_over:
        work = _beside(solution, other, spot, is_simple)
        answer["beside"] = yield from _announced(work, answer | {"stage": "beside", "progress": 0})
    yield answer


def carry(request: Request[CarryFields]) -> CarriedLine:
    """As much of the line as another shipped game has."""
    spot = _read_spot(request, read_asked(request).free)
    return {"line": list(carried(spot, SHIPPED[request.choice("to", SHIPPED)].game).line)}


def _read_spot(request: Request[PreflopFields], game: ChartGame) -> ChartSpot:
    with blame("line"):
        return follow(game, request.text("line", ""))


def _progress(done: float) -> Progress:
    return {"progress": done}


def _announced(work: Steps[Answer], first: Explored) -> Generator[Progress | Explored, None, Answer]:
    """`first` goes ahead of work that takes any steps."""
    waiting = [first]
    return (yield from relay(work, lambda done: waiting.pop() if waiting else _progress(done)))


def _sketching(
    game: ChartGame, draw: Callable[[ChartSolution | None], Explored]
) -> Generator[Progress | Explored, None, ChartSolution]:
    """Solves the table, with a picture at the start and one for each sketch."""
    unseen = [_sketches.get(game)]

    def keep(sketch: ChartSolution) -> None:
        _sketches.clear()
        unseen[:] = [_sketches.setdefault(game, sketch)]

    def step(done: float) -> Progress | Explored:
        if not unseen:
            return _progress(done)
        picture = draw(unseen.pop())
        picture["progress"] = done
        return picture

    solution = yield from relay(solution_of(game, keep), step)
    _sketches.clear()
    return solution


def table_json(request: Request[PreflopFields], asked: AskedGame) -> ExploredTable:
    game, bb, posts = asked.free, asked.table.big_blind, asked.free.table
    players = asked.table.players or ("",) * game.players
    return {
        "game": game_json(asked.table),
        "seats": [
            {
                "name": game.seats[seat],
                "player": players[seat],
                "stack": in_chips(stack, bb),
                "stack_bb": stack,
                "posted": in_chips(posts.antes[seat] + posts.blinds[seat] + posts.dead[seat], bb),
            }
            for seat, stack in enumerate(posts.stacks)
        ],
        "summary": summary(game),
        "approximate": is_approximate(game),
        "notes": list(asked.table.notes),
        "shipped": shipped_key(game) or "",
        "fields": {} if request.has("stacks") else table_fields(game),
        "usual": usual_sizes(game),
        "short": min(posts.stacks) <= DEEPEST and posts.last_blind == game.players - 1,
        "has_stakes": game.payoff != CHIPS,
        "blind_worth": 1 / game.unit if game.payoff.prizes.payouts else None,
    }


def _lock(lock: AskedLock, game: ChartGame) -> ExploredLock:
    spot = follow(game, lock.spot.sized_line)
    label = f"{game.seats[spot.seat]} {situation(spot)}" + f" ({story(spot)})" * bool(spot.entered)
    return {"text": lock.text, "line": list(spot.line), "label": label}


def _strays(spot: ChartSpot) -> list[str]:
    lacking = ((at, move) for at, move in steps(spot) if move not in at.moves)
    return [f"{at.game.seats[at.seat]}: {move_name(at, move)}" for at, move in lacking]


def _findings(
    spot: ChartSpot, solution: ChartSolution | None, is_sketch: bool, is_simple: bool
) -> ExploredFindings:
    """As much as the solution has without more solving."""
    found: ExploredFindings = {} if spot.is_over else {"moves": moves_json(spot)}
    if not solution or not solution.has(spot):
        return found
    ranges, chance = finish(solution.arriving(spot))
    found["sketch"], found["gain"] = is_sketch, IN_BLINDS.gains(solution.gain)
    found["ranges"] = ranges_json(spot, ranges)
    if spot.is_over:
        found["ending"], warning = ending_json(solution, spot), RARE if chance < RARE_CHANCE else ""
    else:
        node = solution.node(spot)
        if is_simple:
            simple = simplify(node)
            node = replace(node, freq=simple.freq)
            found["simple"] = {"loss": round(simple.loss, 6), "cost": round(simple.cost, 6)}
        found["decision"] = choice_json(node)
        found["played"] = [format_classes(freq) for freq in node.freq]
        warning = found["decision"]["warning"]
    # A sketch is no answer yet, and the page says of a move off the menu that nobody makes it.
    found["warning"] = "" if is_sketch or (warning == RARE and _strays(spot)) else warning
    return found


def _beside(
    solution: ChartSolution, other: ChartGame, spot: ChartSpot, is_simple: bool
) -> Steps[ExploredBeside]:
    theirs = yield from solution_of(other)
    node = yield from theirs.solving(follow(other, spot.sized_line))
    is_chips = other.payoff != solution.game.payoff
    return {
        "kind": "chips" if is_chips else "unlocked",
        "menu": moves_json(node.spot)["menu"],
        "decision": choice_json(replace(node, freq=simplify(node).freq) if is_simple else node),
        "changes": [] if is_chips else IN_BLINDS.gains(solution.winnings - theirs.winnings),
    }
