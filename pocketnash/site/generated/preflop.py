"""The chart pages with raises: one for each shipped game and seat, with every decision of the catalogue.

A decision is drawn if it is one of the game's main ones and its solution has kept it. Any other is a link to
the explorer.
"""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby
from urllib.parse import quote

from markupsafe import Markup

from pocketnash.jobs.preflop import solve_games, stale_games
from pocketnash.site import chart_index
from pocketnash.site.chart_index import Link, address, game_label, has_prizes, series_in, series_of
from pocketnash.site.generated import Page, pushfold
from pocketnash.site.grid import static_grid
from pocketnash.site.templating import environment
from pycore.api.preflop.tables import is_approximate
from pycore.cards.combos import CLASS_INDEX
from pycore.cards.range_text import format_classes
from pycore.preflop.charts.catalogue import KINDS, Chart, catalogue, is_kept
from pycore.preflop.charts.endings import likeliest_flop, range_figures, shares_at
from pycore.preflop.charts.games import SHIPPED, SIX_MAX_KEYS, Shipped
from pycore.preflop.charts.shipped import load_solution
from pycore.preflop.game import ChartSpot
from pycore.preflop.lines import move_name, story
from pycore.preflop.realization.model import load_factors
from pycore.preflop.solution import ChartSolution
from pycore.table.actions import FOLD, RAISE
from pycore.table.seats import SIX_MAX

# One hand of each sort. The explorer has the factors of all 169.
SAMPLE_HANDS = ("AA", "55", "AKo", "KTo", "A5s", "76s", "J5o")
_SHORT_KINDS = {"vs-open": "vs open", "vs-3-bet": "vs 3-bet", "vs-4-bet": "vs 4-bet", "squeeze": "Squeeze"}


@dataclass(frozen=True)
class Flop:
    """The realization factors behind a chart, in the flop that it most often leads to."""

    story: str
    stack_to_pot: float
    seats: list[tuple[str, float]]  # Each range's factor, out of position first.
    hands: list[tuple[str, float]]  # For the seat whose chart it is.
    end: ChartSpot


@dataclass(frozen=True)
class Bar:
    action: str
    name: str
    percent: float
    text: str  # The range that makes the move. A fold has none.
    equity: str  # The equity calculator's fragment for that range.


@dataclass(frozen=True)
class Drawing:
    grid: Markup
    bars: list[Bar]  # From the most aggressive.
    flop: Flop | None


def prepare() -> None:
    solve_games(stale_games())


def pages() -> Iterator[Page]:
    for shipped in SHIPPED.values():
        yield from game_pages(shipped)


def game_pages(shipped: Shipped) -> Iterator[Page]:
    every = catalogue(shipped.game)
    for seat, charts in groupby(every, key=lambda chart: shipped.game.seats[chart.spot.seat]):
        yield _seat_page(shipped, seat, list(charts), _opens(every))


def first_chart(shipped: Shipped, seat: str) -> tuple[Chart, Drawing]:
    """The one that the seat's page opens on."""
    chart = next(chart for chart in catalogue(shipped.game) if shipped.game.seats[chart.spot.seat] == seat)
    return chart, _drawing(load_solution(shipped.key), chart)


def drawn_kinds(shipped: Shipped) -> tuple[str, ...]:
    """The larger the table, the fewer: every grid adds to what a device downloads for offline use."""
    if shipped.key in SIX_MAX_KEYS.values() or shipped.game.players <= 3:
        return tuple(KINDS)
    return ("first-in", "vs-open", "vs-3-bet")[: 3 if shipped.game.players <= len(SIX_MAX) else 2]


def _seat_page(shipped: Shipped, seat: str, charts: list[Chart], opens: dict[float, list[str]]) -> Page:
    game, solution, path = shipped.game, load_solution(shipped.key), address(shipped, seat)
    root, drawn = Page.root(path), drawn_kinds(shipped)
    kinds = {kind: list(group) for kind, group in groupby(charts, key=lambda chart: chart.kind)}
    gain = float(solution.gain.max())

    def explorer(spot: ChartSpot) -> str:
        return f"{root}tools/preflop/#game={shipped.key}" + f"&line={','.join(spot.line)}" * bool(spot.line)

    html = (
        environment()
        .get_template("preflop_chart.html")
        .render(
            root=root,
            seat=seat,
            shipped=shipped,
            game=game,
            index=chart_index,
            prizes=has_prizes(game),
            approximate=is_approximate(game),
            gain=math.ceil(gain * 1e4) / 1e4,
            pool_gain=math.ceil(gain / game.unit / (game.payoff.pool(game.players) or 1) * 1e7) / 1e7,
            opens=opens,
            kinds=kinds,
            kind_options=[(kind, _SHORT_KINDS.get(kind, KINDS[kind])) for kind in kinds],
            # Links to the six-max pages may name any decision of the catalogue.
            has_every_tab=shipped.key in SIX_MAX_KEYS.values(),
            drawings={
                chart.title: _drawing(solution, chart)
                for chart in charts
                if chart.kind in drawn and is_kept(solution, chart.spot)
            },
            story=story,
            explorer=explorer,
            push_fold=pushfold.chart_for(game),
            push_fold_address=pushfold.address,
            **_neighbours(shipped, seat, root),
        )
    )
    return Page(path, f"{seat} preflop charts: {shipped.title}", html)


def _neighbours(shipped: Shipped, seat: str, root: str) -> dict[str, list[Link]]:
    """The pages that differ from this one in one thing, and in depth only as far as they must."""
    own, stack = series_of(shipped), shipped.game.stack

    def link(other: Shipped, label: str, other_seat: str = seat) -> Link:
        return f"{root}{address(other, other_seat)}/", label, (other, other_seat) == (shipped, seat)

    def nearest(**label: str) -> list[Link]:
        ((name, same),) = label.items()
        return [
            link(shipped if series == own else series.nearest(stack), getattr(series, name))
            for series in series_in(shipped.family)
            if getattr(series, same) == getattr(own, same)
        ]

    return {
        "stack_links": [link(other, game_label(other)) for other in own.games],
        "seat_links": [link(shipped, other, other) for other in shipped.game.seats],
        "table_links": nearest(table="rake"),
        "rake_links": nearest(rake="table"),
    }


def _opens(charts: list[Chart]) -> dict[float, list[str]]:
    """The seats that open to each size."""
    opens: dict[float, list[str]] = {}
    for spot in (chart.spot for chart in charts if not chart.spot.entered):
        for move in spot.moves:
            if move.action == RAISE:
                opens.setdefault(move.to, []).append(spot.game.seats[spot.seat])
    return opens


def _drawing(solution: ChartSolution, chart: Chart) -> Drawing:
    spot, node, ranges = chart.spot, solution.node(chart.spot), solution.ranges(chart.spot)
    rivals = [format_classes(ranges[seat]) for seat in spot.live if seat in spot.entered - {spot.seat}]
    actions, bars = [], []
    for move, freq, ev, percent in zip(spot.moves, node.freq, node.ev, node.percent, strict=True):
        name, folds = move_name(spot, move), move.action == FOLD
        actions.append(
            {"label": name, "kind": move.action, "freq": freq} | ({} if folds else {"ev": ev.round(2)})
        )
        text = "" if folds else format_classes(freq * node.range)
        bars.append(Bar(move.action, name, round(float(percent), 2), text, _equity_fragment(text, rivals)))
    extra = {} if node.range.min() == 1 else {"weight": node.range}
    return Drawing(static_grid(chart.title, actions[::-1], **extra), bars[::-1], _flop(solution, spot))


def _flop(solution: ChartSolution, spot: ChartSpot) -> Flop | None:
    flop = likeliest_flop(solution, spot)
    if flop is None:
        return None
    shares = shares_at(solution, flop, load_factors())
    seats = [
        (spot.game.seats[seat], float(factor))
        for seat, factor in zip(flop.live, range_figures(shares)[1], strict=True)
    ]
    own = shares.factor[0, flop.live.index(spot.seat)]
    hands = [(name, float(own[CLASS_INDEX[name]])) for name in SAMPLE_HANDS]
    return Flop(story(flop), flop.stack_to_pot, seats, hands, flop)


def _equity_fragment(text: str, rivals: list[str]) -> str:
    """A range against those of the others who have entered, or against any two cards."""
    ranges = enumerate([text, *([rival for rival in rivals if rival] or ["random"])], 1)
    return "&".join(f"p{number}={quote(hands, safe=',:')}" for number, hands in ranges)
